#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "babelci/result.hpp"
#include "core/os/console.hpp"
#include "core/os/descriptor.hpp"

namespace babelci::app {

/// Opens a regular file. A pipe or a device is refused unopened, since reading one may never end.
/// `name` is what messages call it.
Result<os::Descriptor> open_regular(const std::string& path, const std::string& name);

/// Gets the bytes that were hashed so far, and the file's size.
using HashProgress = std::function<void(std::uint64_t done, std::uint64_t size)>;

struct ArtifactDigests {
  std::string on_disk;
  /// Differs where git checks the file out with other line ends than it commits. This is the one
  /// to record, since every checkout agrees on it.
  std::string as_committed{};
};

/// The digests of a file that a handoff names, in constant memory. The handoff is not trusted, so
/// a path that leaves `root` in any way is refused unread. `root` is absolute and free of links.
Result<ArtifactDigests> hash_artifact(const std::string& root, const std::string& path,
                                      const HashProgress& progress = {});

/// As hash_artifact, with progress on a terminal.
Result<ArtifactDigests> hash_listed_file(const std::string& root, const std::string& path,
                                         os::Console& console);

}  // namespace babelci::app
