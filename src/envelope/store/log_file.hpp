#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "babelci/result.hpp"

namespace babelci::app {

/// Adds the line that `compose` makes from the file's present bytes, creating the file if need
/// be. Writers take turns under a lock, and a write that fails leaves no part of its line behind.
Status append_line(const std::string& path,
                   const std::function<Result<std::string>(std::string_view present)>& compose);

}  // namespace babelci::app
