#include "core/base/time.hpp"

#include <chrono>

#include "core/text/format.hpp"

namespace babelci {

std::string iso_time(std::int64_t seconds) {
  namespace chrono = std::chrono;
  const chrono::sys_seconds time{chrono::seconds(seconds)};
  const auto midnight = chrono::floor<chrono::days>(time);
  const chrono::year_month_day date(midnight);
  const auto since = static_cast<int>((time - midnight).count());
  return text::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                      static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                      since / 3600, since / 60 % 60, since % 60);
}

}  // namespace babelci
