#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "babelci/result.hpp"
#include "core/os/descriptor.hpp"

namespace babelci::os {

/// The variable that may hold a private key. No child process ever inherits it.
inline constexpr const char* signing_key_variable = "BABELCI_SIGNING_KEY";

enum class Stream { inherit, pipe, discard };

/// A program to start, with no shell between.
struct Launch {
  std::vector<std::string> argv;
  std::string folder{};                                            ///< Empty for the current one.
  std::vector<std::pair<std::string, std::string>> environment{};  ///< Set on top of ours.
  Stream in = Stream::pipe;
  Stream out = Stream::pipe;
  Stream err = Stream::pipe;
  /// In a process group of its own, so that its children end with it. It cannot use the terminal.
  bool own_group = false;
};

struct Ending {
  enum class Kind { exited, signalled, timed_out, output_too_long };
  Kind kind = Kind::exited;
  int code = 0;  ///< The exit status, or the signal.

  bool succeeded() const { return kind == Kind::exited && code == 0; }
};

/// A running program. One that is still running on destruction is killed.
class Child {
 public:
  static Result<Child> start(const Launch& launch);
  Child(Child&& other) noexcept;
  ~Child();

  Ending wait();
  /// Empty while it runs.
  std::optional<Ending> poll();
  /// Signals it, or its whole group if it has one.
  void kill(int signal) const;
  int id() const { return id_; }

  Descriptor in;  ///< Each is open when its stream is a pipe.
  Descriptor out;
  Descriptor err;

 private:
  Child() = default;
  std::optional<Ending> reap(int flags);

  int id_ = 0;
  bool own_group_ = false;
  std::optional<Ending> ending_;
};

struct RunLimits {
  std::optional<std::int64_t> timeout_ms{};
  /// More standard output than this ends the program. Standard error keeps only its last 64 KiB.
  std::size_t output_bytes = std::size_t{256} << 20U;
};

struct Finished {
  Ending ending;
  std::string out;
  std::string err;
};

/// Feeds `input`, collects the piped streams and waits. With `own_group`, nothing that the program
/// started outlives the call, even if this process is interrupted.
Result<Finished> run(const Launch& launch, std::string_view input = {},
                     const RunLimits& limits = {});

}  // namespace babelci::os
