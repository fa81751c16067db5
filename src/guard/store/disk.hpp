#pragma once

#include <map>

#include "babelci/result.hpp"
#include "guard/shell/reading.hpp"

namespace babelci::app {

class RealDisk final : public shell::Disk {
 public:
  Kind kind(const std::string& path) const override;
  std::optional<std::string> link(const std::string& path) const override;
  std::vector<std::string> list(const std::string& folder) const override;
  bool ignores_case(const std::string& path) const override;
  std::optional<std::string> stored_name(const std::string& path) const override;
};

/// A digest of each file, by its path from the root.
using FileDigests = std::map<std::string, std::string>;

/// The files that the globs name, but for `.git`, `.babel/state` and Python's caches.
Result<FileDigests> watched_files(const std::vector<std::string>& globs,
                                  const shell::Surroundings& surroundings);
std::string digest_of(const FileDigests& files);

}  // namespace babelci::app
