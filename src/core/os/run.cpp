#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "core/base/try.hpp"
#include "core/os/process.hpp"
#include "core/os/system.hpp"

namespace babelci::os {
namespace {

constexpr std::size_t chunk = 64 << 10;

volatile std::sig_atomic_t running_group = 0;

extern "C" void end_group_then_die(int signal) {
  ::kill(-running_group, SIGKILL);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// A separate group misses the terminal's Ctrl-C, so it is passed on while this object lives.
class InterruptRelay {
 public:
  explicit InterruptRelay(int group) {
    running_group = group;
    for (std::size_t i = 0; i < signals_.size(); ++i) {
      previous_[i] = std::signal(signals_[i], end_group_then_die);
      if (previous_[i] == SIG_IGN) std::signal(signals_[i], SIG_IGN);
    }
  }
  InterruptRelay(const InterruptRelay&) = delete;
  InterruptRelay& operator=(const InterruptRelay&) = delete;
  ~InterruptRelay() {
    for (std::size_t i = 0; i < signals_.size(); ++i) std::signal(signals_[i], previous_[i]);
  }

 private:
  static constexpr std::array signals_{SIGINT, SIGTERM, SIGHUP};
  std::array<void (*)(int), signals_.size()> previous_{};
};

/// Moves what is ready through the pipes, waiting up to `wait_ms`. False when nothing was ready.
bool pump(Child& child, std::string_view& input, Finished& finished, int wait_ms) {
  if (input.empty()) child.in.close();
  std::array<pollfd, 3> pipes{{{child.in.number(), POLLOUT, 0},
                               {child.out.number(), POLLIN, 0},
                               {child.err.number(), POLLIN, 0}}};
  if (::poll(pipes.data(), pipes.size(), wait_ms) <= 0) return false;
  if (pipes[0].revents != 0) {
    const ssize_t count = ::write(child.in.number(), input.data(), input.size());
    if (count >= 0) input.remove_prefix(static_cast<std::size_t>(count));
    if (count < 0 && errno != EAGAIN && errno != EINTR) input = {};
  }
  if (pipes[1].revents != 0 && read_some(child.out.number(), finished.out, chunk) <= 0) {
    child.out.close();
  }
  if (pipes[2].revents != 0 && read_some(child.err.number(), finished.err, chunk) <= 0) {
    child.err.close();
  }
  if (finished.err.size() > chunk) finished.err.erase(0, finished.err.size() - chunk);
  return true;
}

}  // namespace

Result<Finished> run(const Launch& launch, std::string_view input, const RunLimits& limits) {
  constexpr int check_interval_ms = 20;
  Child child = TRY(Child::start(launch));
  std::optional<InterruptRelay> relay;
  if (launch.own_group) relay.emplace(child.id());
  if (child.in.is_open()) ::fcntl(child.in.number(), F_SETFL, O_NONBLOCK);

  const std::int64_t started = steady_ms();
  Finished finished;
  for (;;) {
    if (input.empty()) child.in.close();
    const bool piped = child.in.is_open() || child.out.is_open() || child.err.is_open();
    const std::optional<Ending> ending = piped || limits.timeout_ms ? child.poll() : child.wait();
    // A background child may hold the pipes open for ever, so an ended program is only drained.
    if (ending && launch.own_group) child.kill(SIGKILL);
    const bool moved = pump(child, input, finished, ending ? 0 : piped ? check_interval_ms : 1);
    if (finished.out.size() > limits.output_bytes) {
      finished.ending.kind = Ending::Kind::output_too_long;
    } else if (ending && !moved) {
      finished.ending = *ending;
    } else if (limits.timeout_ms && steady_ms() - started >= *limits.timeout_ms) {
      finished.ending.kind = Ending::Kind::timed_out;
    } else {
      continue;
    }
    return finished;
  }
}

}  // namespace babelci::os
