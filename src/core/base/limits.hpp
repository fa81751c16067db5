#pragma once

#include <cstddef>

/// Limits on every input. docs/limits.md states them.
namespace babelci::limits {

inline constexpr std::size_t document_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t nesting = 256;
inline constexpr std::size_t number_digits = 4300;

}  // namespace babelci::limits
