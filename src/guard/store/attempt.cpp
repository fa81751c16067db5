#include "guard/store/attempt.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "core/base/try.hpp"
#include "core/os/system.hpp"

namespace babelci::app {
namespace {

std::string mark_path(const os::Memory& memory, const std::string& token, const char* holder) {
  const bool is_hex = token.find_first_not_of("0123456789abcdef") == std::string::npos;
  return memory.shared("running-" + (is_hex ? token : "") + holder);
}

Result<os::Descriptor> hold(const std::string& path, int flags) {
  os::Descriptor file(::open(path.c_str(), O_RDONLY | O_CREAT | flags, 0666));
  if (!file.is_open() || ::flock(file.number(), LOCK_EX) != 0)
    return os::system_error("lock", path);
  return file;
}

bool is_held(const std::string& path) {
  const os::Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) return errno != ENOENT;
  return ::flock(file.number(), LOCK_SH | LOCK_NB) != 0;
}

volatile std::sig_atomic_t attended_child = 0;
volatile std::sig_atomic_t received_signal = 0;

extern "C" void pass_on(int signal, siginfo_t* info, void* /*context*/) {
  received_signal = signal;
  // The terminal's Ctrl-C has no sender and reaches the child by itself. A second could abort
  // its clean-up.
  if (attended_child != 0 && (signal != SIGINT || info->si_pid != 0)) {
    ::kill(attended_child, signal);
  }
}

class SignalRelay {
 public:
  SignalRelay() {
    received_signal = 0;
    struct sigaction relay {};
    relay.sa_sigaction = pass_on;
    relay.sa_flags = SA_SIGINFO;
    for (std::size_t i = 0; i < signals_.size(); ++i) {
      ::sigaction(signals_[i], nullptr, &previous_[i]);
      if (previous_[i].sa_handler != SIG_IGN) ::sigaction(signals_[i], &relay, nullptr);
    }
  }
  SignalRelay(const SignalRelay&) = delete;
  SignalRelay& operator=(const SignalRelay&) = delete;
  ~SignalRelay() {
    attended_child = 0;
    for (std::size_t i = 0; i < signals_.size(); ++i)
      ::sigaction(signals_[i], &previous_[i], nullptr);
  }

 private:
  static constexpr std::array signals_{SIGINT, SIGTERM, SIGHUP};
  std::array<struct sigaction, signals_.size()> previous_{};
};

}  // namespace

Result<RunningMark> RunningMark::create(const os::Memory& memory) {
  TRY(memory.create());
  RunningMark mark;
  mark.token_ = os::random_hex(8);
  mark.ours_ = TRY(hold(mark_path(memory, mark.token_, ".guard"), O_CLOEXEC));
  mark.inherited_ = TRY(hold(mark_path(memory, mark.token_, ".program"), 0));
  return mark;
}

RunningMark::State RunningMark::state_of(const os::Memory& memory, const std::string& token) {
  if (is_held(mark_path(memory, token, ".guard"))) return State::guard_running;
  return is_held(mark_path(memory, token, ".program")) ? State::program_running : State::ended;
}

void RunningMark::remove(const os::Memory& memory, const std::string& token) {
  for (const char* const holder : {".guard", ".program"}) {
    ::unlink(mark_path(memory, token, holder).c_str());
  }
}

Result<Attended> run_attended(std::vector<std::string> argv, std::string folder) {
  const SignalRelay relay;
  os::Child child = TRY(os::Child::start({.argv = std::move(argv),
                                          .folder = std::move(folder),
                                          .in = os::Stream::inherit,
                                          .out = os::Stream::inherit,
                                          .err = os::Stream::inherit}));
  attended_child = child.id();
  if (received_signal != 0) child.kill(received_signal);
  const os::Ending ending = child.wait();
  return Attended{ending, received_signal != 0};
}

}  // namespace babelci::app
