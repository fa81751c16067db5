#pragma once

#include <functional>
#include <string_view>

#include "babelci/result.hpp"

namespace babelci::box {

using TextTest = std::function<bool(std::string_view)>;

/// Whether `format_test` knows the name.
bool is_known_format(std::string_view name);

/// Empty for a format that is unknown, or that any text has, such as `password`.
Result<TextTest> format_test(std::string_view name);

}  // namespace babelci::box
