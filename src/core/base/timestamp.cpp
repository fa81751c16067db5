#include "core/base/timestamp.hpp"

#include <algorithm>

namespace babelci {
namespace {

constexpr std::int64_t second_us = 1'000'000;
constexpr std::int64_t minute_us = 60 * second_us;
constexpr std::int64_t hour_us = 60 * minute_us;
constexpr std::int64_t day_us = 24 * hour_us;

class Cursor {
 public:
  explicit Cursor(std::string_view text) : rest_(text) {}

  bool take(std::string_view one_of) {
    if (rest_.empty() || one_of.find(rest_.front()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// Demands exactly `count` digits, whose value lies in a range.
  std::int64_t number(int count, std::int64_t lowest, std::int64_t highest) {
    std::int64_t value = 0;
    for (; count > 0 && at_digit(); --count) {
      value = value * 10 + (rest_.front() - '0');
      rest_.remove_prefix(1);
    }
    sound_ = sound_ && count == 0 && value >= lowest && value <= highest;
    return std::clamp(value, lowest, highest);
  }

  bool at_digit() const { return !rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9'; }
  bool at_another_field() { return take(":") || at_digit(); }
  bool read_all() const { return sound_ && rest_.empty(); }

 private:
  std::string_view rest_;
  bool sound_ = true;
};

std::int64_t days_in(std::int64_t year, std::int64_t month) {
  if (month == 2) return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
  return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

std::int64_t days_before(std::int64_t year) {
  const std::int64_t past = year - 1;
  return past * 365 + past / 4 - past / 100 + past / 400;
}

Moment read_date(Cursor& cursor) {
  const std::int64_t year = cursor.number(4, 1, 9999);
  cursor.take("-");
  const std::int64_t month = cursor.number(2, 1, 12);
  cursor.take("-");
  std::int64_t days = cursor.number(2, 1, days_in(year, month)) - 1;
  for (std::int64_t earlier = 1; earlier < month; ++earlier) days += days_in(year, earlier);
  return {(days + days_before(year) - days_before(1970)) * day_us, day_us};
}

void add_time(Cursor& cursor, Moment& moment) {
  const auto add = [&](std::int64_t count, std::int64_t unit) {
    moment = {moment.start_us + count * unit, std::max<std::int64_t>(unit, 1)};
  };
  add(cursor.number(2, 0, 23), hour_us);
  cursor.take(":");
  add(cursor.number(2, 0, 59), minute_us);
  if (!cursor.at_another_field()) return;
  add(cursor.number(2, 0, 60), second_us);
  if (!cursor.take(".,")) return;
  std::int64_t unit = second_us;
  do {
    unit /= 10;
    add(cursor.number(1, 0, 9), unit);
  } while (cursor.at_digit());
}

std::int64_t read_zone(Cursor& cursor) {
  const bool west = cursor.take("-");
  if (!west && !cursor.take("+")) {
    cursor.take("Zz");
    return 0;
  }
  std::int64_t offset = cursor.number(2, 0, 23) * hour_us;
  if (cursor.at_another_field()) offset += cursor.number(2, 0, 59) * minute_us;
  return west ? -offset : offset;
}

}  // namespace

std::optional<Moment> read_timestamp(std::string_view text) {
  Cursor cursor(text);
  Moment moment = read_date(cursor);
  if (cursor.take("Tt ")) {
    add_time(cursor, moment);
    moment.start_us -= read_zone(cursor);
  }
  return cursor.read_all() ? std::optional(moment) : std::nullopt;
}

}  // namespace babelci
