#pragma once

#include "core/os/memory.hpp"
#include "core/os/process.hpp"

namespace babelci::app {

/// Tells other processes that a claimed action is still under way. It is a pair of file locks,
/// which end with their holders however those end. Programs started meanwhile inherit one.
class RunningMark {
 public:
  enum class State { guard_running, program_running, ended };

  static Result<RunningMark> create(const os::Memory& memory);
  static State state_of(const os::Memory& memory, const std::string& token);
  static void remove(const os::Memory& memory, const std::string& token);

  const std::string& token() const { return token_; }

 private:
  std::string token_;
  os::Descriptor ours_;
  os::Descriptor inherited_;
};

struct Attended {
  os::Ending ending;
  bool interrupted = false;  ///< It was told to stop, whatever it then made of that.
};

/// Runs a program on our own streams, passes signals on to it, and outlives it.
Result<Attended> run_attended(std::vector<std::string> argv, std::string folder = {});

}  // namespace babelci::app
