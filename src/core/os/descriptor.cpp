#include "core/os/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "core/text/text.hpp"

namespace babelci::os {
namespace {

/// Whether a failed call is worth repeating. Callers may hand us a non-blocking pipe.
bool should_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd wanted{descriptor, event, 0};
  ::poll(&wanted, 1, -1);
  return true;
}

}  // namespace

void Descriptor::close() {
  if (is_open()) ::close(std::exchange(number_, -1));
}

Error system_error(std::string_view action, std::string_view path) {
  const int cause = errno;
  const char* hint = "";
  switch (cause) {
    case ENOENT:
    case ENOTDIR: hint = "Check the path."; break;
    case EISDIR: hint = "Name a file inside it."; break;
    case EACCES:
    case EPERM: hint = "Check the permissions of the file and its folder."; break;
    case ENOSPC:
    case EDQUOT: hint = "Free some space, then try again."; break;
    default: break;
  }
  const std::string reason =
      cause == ENOENT ? "no such file" : text::ascii_lower(std::strerror(cause));
  return {text::format("cannot {} {}: {}", action, path.empty() ? "''" : path, reason), hint};
}

long read_some(int descriptor, std::string& buffer, std::size_t most) {
  const std::size_t used = buffer.size();
  buffer.resize(used + most);
  ssize_t count = 0;
  do {
    count = ::read(descriptor, buffer.data() + used, most);
  } while (count < 0 && should_retry(descriptor, POLLIN));
  buffer.resize(used + static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  return count;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (!should_retry(descriptor, POLLOUT)) {
      return false;
    }
  }
  return true;
}

bool flush_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
  // On macOS, fsync leaves the data in the drive's cache. Some network disks offer no more.
  if (::fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
  return ::fsync(descriptor) == 0;
}

}  // namespace babelci::os
