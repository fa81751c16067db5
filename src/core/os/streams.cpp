#include "core/os/streams.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace babelci::os {

Result<ProtocolStreams> take_standard_streams() {
  constexpr int first_free = STDERR_FILENO + 1;
  ProtocolStreams streams{Descriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, first_free)),
                          Descriptor(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, first_free))};
  if (!streams.in.is_open()) return system_error("read", "standard input");
  if (!streams.out.is_open()) return system_error("write", "standard output");
  // If standard error was closed, this takes its place and stays there.
  const int nothing = ::open("/dev/null", O_RDWR);
  if (nothing < 0) return system_error("open", "/dev/null");
  ::dup2(nothing, STDIN_FILENO);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  if (nothing >= first_free) ::close(nothing);
  return streams;
}

Status change_folder(const std::string& folder) {
  if (::chdir(folder.c_str()) != 0) return system_error("enter", folder);
  return {};
}

}  // namespace babelci::os
