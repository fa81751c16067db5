#include "core/os/channel.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>

#include "core/base/limits.hpp"
#include "core/text/text.hpp"

namespace babelci::os {
namespace {

bool would_not_wait(int descriptor, short event) {
  pollfd wanted{descriptor, event, 0};
  return ::poll(&wanted, 1, 0) > 0;
}

Error too_long() {
  return {text::format("a line longer than the limit of {} MiB", limits::document_bytes >> 20U),
          "Send less in one message."};
}

}  // namespace

bool Inlet::is_ready() const { return would_not_wait(number(), POLLIN); }

void Inlet::read(const Receiver& receive) {
  constexpr std::size_t chunk_size = 64 << 10;
  std::string chunk;
  if (read_some(number(), chunk, chunk_size) <= 0) return finish(receive);
  for (std::string_view rest = chunk; !rest.empty();) {
    const std::size_t end = rest.find('\n');
    const std::string_view part = rest.substr(0, end);
    if (!skipping_ && unfinished_.size() + part.size() > limits::document_bytes) {
      skipping_ = true;
      std::string().swap(unfinished_);
      receive(too_long());
    }
    if (!skipping_) unfinished_ += part;
    if (end == std::string_view::npos) break;
    if (!std::exchange(skipping_, false)) receive(std::string_view(std::exchange(unfinished_, {})));
    rest.remove_prefix(end + 1);
  }
}

void Inlet::finish(const Receiver& receive) {
  source_.close();
  if (!unfinished_.empty()) receive(std::string_view(std::exchange(unfinished_, {})));
}

void Outlet::push(std::string bytes) {
  if (!is_open() || bytes.empty()) return;
  if (sent_ > queue_.size() / 2) queue_.erase(0, std::exchange(sent_, 0));
  if (queue_.empty()) {
    queue_ = std::move(bytes);
  } else {
    queue_ += bytes;
  }
}

void Outlet::write() {
  // The descriptor may be shared with other processes, so it cannot be made non-blocking. A pipe
  // that polls as writable takes PIPE_BUF bytes at once.
  while (backlog() > 0 && would_not_wait(number(), POLLOUT)) {
    const ssize_t count =
        ::write(number(), queue_.data() + sent_, std::min<std::size_t>(backlog(), PIPE_BUF));
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
    if (count < 0) return give_up();
    sent_ += static_cast<std::size_t>(count);
  }
}

void Outlet::flush() {
  const std::size_t start = std::exchange(sent_, queue_.size());
  if (!write_all(number(), std::string_view(queue_).substr(start))) give_up();
}

void Outlet::give_up() {
  if (errno != EPIPE && errno != ECONNRESET) status_ = system_error("write", "a message");
  close();
}

void Outlet::close() {
  sink_.close();
  queue_.clear();
  sent_ = 0;
}

}  // namespace babelci::os
