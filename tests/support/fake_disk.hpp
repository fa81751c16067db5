#pragma once

#include <map>
#include <set>

#include "core/text/text.hpp"
#include "guard/shell/paths.hpp"

namespace babelci::test {

class FakeDisk final : public shell::Disk {
 public:
  std::set<std::string> files;
  std::map<std::string, std::string> links;
  bool folds_case = false;

  Kind kind(const std::string& path) const override {
    const std::string real = shell::resolve(path, *this);
    if (files.contains(real)) return Kind::file;
    return list(real).empty() ? Kind::absent : Kind::folder;
  }

  std::optional<std::string> link(const std::string& path) const override {
    const auto found = links.find(path);
    return found == links.end() ? std::nullopt : std::optional(found->second);
  }

  std::vector<std::string> list(const std::string& folder) const override {
    const std::string real = shell::resolve(folder, *this);
    std::set<std::string> names;
    for (const std::string& file : files) {
      const std::string_view below = shell::inside(real, file).value_or("");
      if (!below.empty()) names.emplace(below.substr(0, below.find('/')));
    }
    return {names.begin(), names.end()};
  }

  bool ignores_case(const std::string& /*path*/) const override { return folds_case; }

  std::optional<std::string> stored_name(const std::string& path) const override {
    if (!folds_case) return std::nullopt;
    for (const std::string& file : files) {
      const std::string start = file.substr(0, path.size());
      if (start != path && shell::inside(start, file) &&
          text::ascii_lower(start) == text::ascii_lower(path))
        return std::string(shell::base_name(start));
    }
    return std::nullopt;
  }
};

}  // namespace babelci::test
