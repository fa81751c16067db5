#include "core/os/system.hpp"

#include <sys/random.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <cstdlib>
#include <ctime>
#include <stdexcept>
#include <vector>

#include "core/os/path.hpp"
#include "core/text/text.hpp"

namespace babelci::os {
namespace {

std::int64_t read_clock(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

}  // namespace

std::optional<std::string> environment(const char* name) {
  const char* const value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return std::string(value);
}

std::int64_t now_ns() { return read_clock(CLOCK_REALTIME); }
std::int64_t steady_ms() { return read_clock(CLOCK_MONOTONIC) / 1'000'000; }

void sleep_ms(int duration) { ::usleep(static_cast<useconds_t>(duration) * 1000); }

std::string random_hex(std::size_t bytes) {
  std::vector<unsigned char> random(bytes);
  if (::getentropy(random.data(), bytes) != 0) throw std::runtime_error("no random source");
  std::string hex;
  for (const unsigned byte : random) hex += text::format("{:02x}", byte);
  return hex;
}

std::optional<std::string> executable_path() {
#ifdef __APPLE__
  std::uint32_t size = 0;
  ::_NSGetExecutablePath(nullptr, &size);
  std::string started_as(size, '\0');
  if (::_NSGetExecutablePath(started_as.data(), &size) != 0) return std::nullopt;
  return real_path(started_as);
#else
  return real_path("/proc/self/exe");
#endif
}

}  // namespace babelci::os
