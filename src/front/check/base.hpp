#pragma once

#include <optional>
#include <string>

#include "core/command/command.hpp"
#include "core/os/git.hpp"

namespace babelci::app {

/// What a change is compared with.
struct Base {
  std::string name{};
  std::optional<std::string> commit{};  ///< Empty before the first commit.
  std::optional<std::string> head{};
  bool was_named = false;
};

/// From `--base`, `--exact` and `--event`, or else the main branch.
Result<Base> choose_base(const os::Git& git, const Arguments& arguments);

}  // namespace babelci::app
