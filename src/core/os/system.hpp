#pragma once

#include <cstdint>
#include <optional>
#include <string>

/// The environment, the clock and randomness.
namespace babelci::os {

/// Empty when the variable is unset or set to nothing.
std::optional<std::string> environment(const char* name);

/// Nanoseconds since 1970.
std::int64_t now_ns();
inline std::int64_t now_seconds() { return now_ns() / 1'000'000'000; }
/// Milliseconds on a clock that never goes back, for time limits.
std::int64_t steady_ms();

void sleep_ms(int duration);

/// Twice `bytes` hex digits from the system's random source.
std::string random_hex(std::size_t bytes);

/// The absolute path of this program, where the platform tells it.
std::optional<std::string> executable_path();

}  // namespace babelci::os
