#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "core/base/try.hpp"
#include "core/os/path.hpp"
#include "core/os/process.hpp"
#include "core/text/format.hpp"

extern char** environ;

namespace babelci::os {
namespace {

std::vector<std::string> child_environment(const Launch& launch) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view whole = *entry;
    const std::string_view name = whole.substr(0, whole.find('='));
    const bool replaced = std::any_of(launch.environment.begin(), launch.environment.end(),
                                      [&](const auto& set) { return set.first == name; });
    if (!replaced && name != signing_key_variable) entries.emplace_back(whole);
  }
  for (const auto& [name, value] : launch.environment) {
    entries.push_back(std::string(name).append("=").append(value));
  }
  return entries;
}

std::vector<char*> c_strings(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// macOS looks for a relative program from our folder as well as from the child's, and reports a
/// failure after it has started the program.
std::string program_to_start(const Launch& launch) {
  const std::string& program = launch.argv[0];
  const bool is_path = program.find('/') != std::string::npos;
  return is_path && !launch.folder.empty() ? join(resolve(launch.folder), program) : program;
}

/// A caller that ignores SIGCHLD passes that on, and the system would then drop each exit status.
void keep_exit_statuses() {
  struct sigaction inherited {};
  if (::sigaction(SIGCHLD, nullptr, &inherited) == 0 && inherited.sa_handler == SIG_IGN)
    std::signal(SIGCHLD, SIG_DFL);
}

class SpawnPlan {
 public:
  explicit SpawnPlan(const Launch& launch) {
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETSIGDEF | (launch.own_group ? POSIX_SPAWN_SETPGROUP : 0));
    if (!launch.folder.empty()) {
      posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
    }
  }
  SpawnPlan(const SpawnPlan&) = delete;
  SpawnPlan& operator=(const SpawnPlan&) = delete;
  ~SpawnPlan() {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
  }

  /// Sets up one of the child's streams, and gives our end if it is a pipe.
  Result<Descriptor> connect(Stream stream, int number) {
    if (stream == Stream::discard) {
      posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0);
    }
    if (stream != Stream::pipe) return Descriptor();
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) return system_error("create", "a pipe");
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    const std::size_t theirs = number == STDIN_FILENO ? 0 : 1;
    posix_spawn_file_actions_adddup2(&actions, ends[theirs], number);
    child_ends_.emplace_back(ends[theirs]);
    return Descriptor(ends[1 - theirs]);
  }

  posix_spawn_file_actions_t actions{};
  posix_spawnattr_t attributes{};

 private:
  std::vector<Descriptor> child_ends_;
};

}  // namespace

Result<Child> Child::start(const Launch& launch) {
  if (launch.argv.empty()) return Error{"no program to run"};
  if (!launch.folder.empty() && !is_folder(launch.folder)) {
    return Error{text::format("cannot run {} in {}: no such folder", launch.argv[0], launch.folder),
                 "Check the path."};
  }
  keep_exit_statuses();
  SpawnPlan plan(launch);
  Child child;
  child.in = TRY(plan.connect(launch.in, STDIN_FILENO));
  child.out = TRY(plan.connect(launch.out, STDOUT_FILENO));
  child.err = TRY(plan.connect(launch.err, STDERR_FILENO));
  const std::vector<std::string> environment = child_environment(launch);
  pid_t id = 0;
  const int problem =
      ::posix_spawnp(&id, program_to_start(launch).c_str(), &plan.actions, &plan.attributes,
                     c_strings(launch.argv).data(), c_strings(environment).data());
  if (problem != 0) {
    errno = problem;
    Error error = system_error("run", launch.argv[0]);
    if (problem == ENOENT) error.hint = "Install it, or put it on PATH.";
    return error;
  }
  child.id_ = id;
  child.own_group_ = launch.own_group;
  return child;
}

Child::Child(Child&& other) noexcept
    : in(std::move(other.in)),
      out(std::move(other.out)),
      err(std::move(other.err)),
      id_(std::exchange(other.id_, 0)),
      own_group_(other.own_group_),
      ending_(other.ending_) {}

Child::~Child() {
  if (id_ == 0) return;
  kill(SIGKILL);
  reap(0);
}

std::optional<Ending> Child::reap(int flags) {
  while (!ending_) {
    int status = 0;
    const pid_t reaped = ::waitpid(id_, &status, flags);
    if (reaped == 0) break;
    if (reaped < 0 && errno == EINTR) continue;
    if (reaped > 0 && WIFEXITED(status)) {
      ending_ = Ending{Ending::Kind::exited, WEXITSTATUS(status)};
    } else {
      ending_ = Ending{Ending::Kind::signalled, WTERMSIG(status)};
    }
  }
  return ending_;
}

Ending Child::wait() { return *reap(0); }
std::optional<Ending> Child::poll() { return reap(WNOHANG); }

void Child::kill(int signal) const {
  if (own_group_) {
    ::kill(-id_, signal);
  } else if (!ending_) {
    ::kill(id_, signal);
  }
}

}  // namespace babelci::os
