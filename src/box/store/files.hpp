#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "babelci/result.hpp"

namespace babelci::io {

enum class Links { follow, stop };

/// Empty for anything but a regular file.
std::optional<std::size_t> regular_file_size(const std::string& path, Links links);

/// Adds a line that no other process's line can split. A new file is private to its owner.
Status append_line(const std::string& path, std::string_view line);

bool input_is_terminal();

}  // namespace babelci::io
