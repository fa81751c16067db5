#pragma once

#include <cstdint>
#include <string>

namespace babelci {

/// `2026-03-01T10:00:00Z`, from seconds since 1970.
std::string iso_time(std::int64_t seconds);

}  // namespace babelci
