#include "core/os/relay.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "core/base/limits.hpp"
#include "core/base/try.hpp"
#include "core/os/channel.hpp"
#include "core/os/system.hpp"

namespace babelci::os {
namespace {

/// How long a server has to end by itself, and then again to heed a signal.
constexpr std::int64_t grace_ms = 2'000;
/// How long it has to finish its work for a client that is no longer there.
constexpr std::int64_t working_grace_ms = 30'000;
/// A side is not read while this much of what it sent is still undelivered.
constexpr std::size_t most_backlog = std::size_t{1} << 20U;
constexpr int signals_start = 128;

volatile std::sig_atomic_t bell = -1;
volatile std::sig_atomic_t stop_request = 0;

extern "C" void ring(int signal) {
  const int saved = errno;
  if (signal != SIGCHLD) stop_request = signal;
  [[maybe_unused]] const ssize_t rung = ::write(bell, "", 1);
  errno = saved;
}

/// Turns signals into input, so that none slips in between a check and the next wait.
class SignalWatch {
 public:
  explicit SignalWatch(std::array<int, 2> pipe) : heard_(pipe[0]), rung_(pipe[1]) {
    for (const int end : pipe) {
      ::fcntl(end, F_SETFD, FD_CLOEXEC);
      ::fcntl(end, F_SETFL, O_NONBLOCK);
    }
    bell = rung_.number();
    stop_request = 0;
    struct sigaction action {};
    action.sa_handler = ring;
    action.sa_flags = SA_RESTART;
    for (std::size_t i = 0; i < signals_.size(); ++i) {
      ::sigaction(signals_[i], nullptr, &previous_[i]);
      if (previous_[i].sa_handler != SIG_IGN || signals_[i] == SIGCHLD) {
        ::sigaction(signals_[i], &action, nullptr);
      }
    }
  }
  SignalWatch(const SignalWatch&) = delete;
  SignalWatch& operator=(const SignalWatch&) = delete;
  ~SignalWatch() {
    for (std::size_t i = 0; i < signals_.size(); ++i) {
      ::sigaction(signals_[i], &previous_[i], nullptr);
    }
  }

  int number() const { return heard_.number(); }
  void clear() const {
    std::array<char, 64> rings{};
    [[maybe_unused]] const ssize_t count = ::read(number(), rings.data(), rings.size());
  }

 private:
  static constexpr std::array signals_{SIGINT, SIGTERM, SIGHUP, SIGCHLD};
  Descriptor heard_;
  Descriptor rung_;
  std::array<struct sigaction, signals_.size()> previous_{};
};

class Relay {
 public:
  Relay(Child server, ProtocolStreams client, Mediator& mediator)
      : server_(std::move(server)),
        mediator_(mediator),
        from_client_(std::move(client.in)),
        to_client_(std::move(client.out)),
        from_server_(std::move(server_.out)),
        to_server_(std::move(server_.in)) {}

  void run(const SignalWatch& signals) {
    while (!server_.poll()) carry(signals, wind_down());
    server_.kill(SIGKILL);
    // A process that left the group could write for ever. No pipe holds more than this.
    constexpr int most_reads = 64;
    for (int reads = 0; reads < most_reads && from_server_.is_ready(); ++reads) {
      from_server_.read(server_line_);
    }
    from_server_.finish(server_line_);
    send(mediator_.server_ended());
  }

  Result<int> finish() {
    stop_request == 0 ? to_client_.flush() : to_client_.write();
    if (stop_request != 0) return signals_start + stop_request;
    if (fault_) return *fault_;
    TRY(to_client_.status());
    if (signalled_at_ && !from_client_.is_open()) return 0;
    const Ending ending = server_.wait();
    return ending.kind == Ending::Kind::exited ? ending.code : signals_start + ending.code;
  }

 private:
  void send(Traffic traffic) {
    to_server_.push(std::move(traffic.to_server));
    to_client_.push(std::move(traffic.to_client));
  }

  bool can_converse() const {
    return from_client_.is_open() && to_client_.is_open() && from_server_.is_open() &&
           to_server_.is_open() && !fault_ && stop_request == 0;
  }

  /// Once a side has hung up: closes the server's input, then asks it to stop, then kills it.
  /// Gives the milliseconds until the next of those steps, or -1.
  int wind_down() {
    if (can_converse()) return -1;
    const std::int64_t now = steady_ms();
    if (to_server_.backlog() == 0) to_server_.close();
    const bool works = mediator_.awaits_answers() && from_server_.is_open();
    const bool urgent = stop_request != 0 || fault_;
    if (!signalled_at_) {
      if (works && !urgent && !from_client_.is_open() && to_client_.is_open()) return -1;
      if (!idle_since_) idle_since_ = now;
      const std::int64_t due = *idle_since_ + (urgent ? 0 : works ? working_grace_ms : grace_ms);
      if (now < due) return static_cast<int>(due - now);
      server_.kill(stop_request != 0 ? stop_request : SIGTERM);
      signalled_at_ = now;
    }
    if (now < *signalled_at_ + grace_ms) return static_cast<int>(*signalled_at_ + grace_ms - now);
    server_.kill(SIGKILL);
    return -1;
  }

  /// Waits for something to happen, and moves what can be moved.
  void carry(const SignalWatch& signals, int patience_ms) {
    const bool hears_client = can_converse() && to_server_.backlog() < most_backlog &&
                              to_client_.backlog() < limits::document_bytes;
    const bool hears_server = to_client_.backlog() < most_backlog;
    const auto room_in = [](const Outlet& outlet) {
      return pollfd{outlet.number(), static_cast<short>(outlet.backlog() > 0 ? POLLOUT : 0), 0};
    };
    std::array waits{pollfd{hears_server ? from_server_.number() : -1, POLLIN, 0},
                     pollfd{hears_client ? from_client_.number() : -1, POLLIN, 0},
                     room_in(to_server_), room_in(to_client_), pollfd{signals.number(), POLLIN, 0}};
    if (::poll(waits.data(), waits.size(), patience_ms) <= 0) return;
    const auto& [server_spoke, client_spoke, server_room, client_room, signalled] = waits;
    if (signalled.revents != 0) signals.clear();
    if ((server_room.revents & ~POLLOUT) != 0) to_server_.close();
    if ((client_room.revents & ~POLLOUT) != 0) to_client_.close();
    if (server_spoke.revents != 0) from_server_.read(server_line_);
    if (client_spoke.revents != 0 && can_converse()) from_client_.read(client_line_);
    to_server_.write();
    to_client_.write();
  }

  Child server_;
  Mediator& mediator_;
  Inlet from_client_;
  Outlet to_client_;
  Inlet from_server_;
  Outlet to_server_;
  std::optional<Error> fault_;
  std::optional<std::int64_t> idle_since_;
  std::optional<std::int64_t> signalled_at_;

  Inlet::Receiver client_line_ = [this](const Result<std::string_view>& line) {
    send(mediator_.from_client(line));
  };
  Inlet::Receiver server_line_ = [this](const Result<std::string_view>& line) {
    if (line) return send(mediator_.from_server(*line));
    // There is no telling which request it answered, and that one would wait for ever.
    fault_ = Error{"the server was stopped, since it sent " + line.error().message,
                   "Ask it for less at a time."};
  };
};

}  // namespace

Result<int> relay(std::vector<std::string> server, ProtocolStreams client, Mediator& mediator) {
  std::array<int, 2> pipe{};
  if (::pipe(pipe.data()) != 0) return system_error("create", "a pipe");
  std::optional<SignalWatch> signals(std::in_place, pipe);
  Child child =
      TRY(Child::start({.argv = std::move(server), .err = Stream::inherit, .own_group = true}));
  Relay running(std::move(child), std::move(client), mediator);
  running.run(*signals);
  // All is recorded, so a signal may now end the wait for a client that does not read.
  signals.reset();
  return running.finish();
}

}  // namespace babelci::os
