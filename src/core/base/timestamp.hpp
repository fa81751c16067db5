#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace babelci {

/// The stretch of time that a timestamp stands for: `10:00:00` is a whole second.
struct Moment {
  std::int64_t start_us;  ///< Since 1970.
  std::int64_t length_us;

  /// Only when it is certain, so that senders may write different numbers of digits.
  bool is_before(const Moment& other) const { return start_us + length_us <= other.start_us; }
};

/// An ISO 8601 calendar date, with or without a time. A time without a zone is taken as UTC.
std::optional<Moment> read_timestamp(std::string_view text);

}  // namespace babelci
