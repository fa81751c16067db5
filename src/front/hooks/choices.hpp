#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "babelci/result.hpp"
#include "core/os/project.hpp"

namespace babelci::hooks {

/// The checks of a live session's transcript, as the command line names them.
inline constexpr std::string_view words_check = "words";
inline constexpr std::string_view claims_check = "claims";

/// What the user has switched off or dropped. It is kept in a project's memory, or else for the
/// user, and the user's holds in every project.
class Choices {
 public:
  /// `project` may be null.
  explicit Choices(const os::Project* project);

  bool is_on(std::string_view check) const;
  bool is_dropped(std::string_view instruction) const;

  Status switch_check(std::string_view check, bool on);
  Status drop(std::string_view instruction);

 private:
  struct Shelf {
    std::string path;
    std::vector<std::string> off{};
    std::vector<std::string> dropped{};  ///< Digests.
  };

  static Shelf load(std::string path);
  Status save(const Shelf& shelf) const;

  const os::Project* project_;
  std::vector<Shelf> shelves_;  ///< The nearest first.
};

}  // namespace babelci::hooks
