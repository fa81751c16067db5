#pragma once

#include <span>
#include <string>

#include "box/trace/span.hpp"

/// The errors that a box lists under `expected_errors`.
namespace babelci::box {

/// Whether a glob fits the error's type, with or without its module, or its message's first line.
bool is_expected(const trace::Span& span, std::span<const std::string> globs);

/// A glob that fits this error and its like, and quotes none of the run's data.
std::string glob_for_error(const trace::Span& span);

/// A glob that fits only this text.
std::string literal_glob(std::string_view text);

}  // namespace babelci::box
