#include "core/os/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "core/os/file.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"

namespace babelci::os {

Console Console::standard() {
  // Both would end the process mid-write; as errors they keep the verdict and the old file.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return {};
}

Console Console::capturing(std::string input) {
  Console console;
  console.capturing_ = true;
  console.input_ = std::move(input);
  return console;
}

void Console::out(std::string_view text) {
  constexpr std::size_t buffer_size = 64 << 10;
  out_ += text;
  has_printed_ = has_printed_ || !text.empty();
  if (out_.size() >= buffer_size) static_cast<void>(flush());
}

void Console::err(std::string_view text) {
  if (capturing_) {
    err_ += text;
    return;
  }
  static_cast<void>(flush());
  write_all(STDERR_FILENO, text);
}

void Console::error(const Error& error) {
  last_error_ = error;
  err("babelci: " + describe(error) + "\n" +
      (error.hint.empty() ? "" : text::wrap(text::printable(error.hint), "  ", std::string::npos)));
}

Status Console::flush() {
  if (capturing_) return {};
  clear_progress();
  if (!write_all(STDOUT_FILENO, out_) && errno != EPIPE && written_) {
    written_ = system_error("write", "standard output");
  }
  out_.clear();
  return written_;
}

Result<std::string> Console::read_input() {
  if (capturing_) return std::exchange(input_, {});
  return read_all(STDIN_FILENO, "standard input");
}

std::optional<std::string> Console::read_line() {
  if (capturing_) return std::nullopt;
  static_cast<void>(flush());
  std::string line;
  // One byte at a time, so that later lines stay for whoever reads next.
  while (!line.ends_with('\n')) {
    if (read_some(STDIN_FILENO, line, 1) <= 0)
      return line.empty() ? std::nullopt : std::optional(line);
  }
  return line;
}

report::Style Console::style() const {
  const bool colour = !capturing_ && !environment("NO_COLOR") &&
                      (environment("BABELCI_FORCE_COLOR") ||
                       (::isatty(STDOUT_FILENO) == 1 && environment("TERM") != "dumb"));
  return colour ? report::Style::coloured() : report::Style();
}

void Console::progress(std::string_view line) {
  constexpr int interval_ms = 100;
  const std::int64_t now = steady_ms();
  if (capturing_ || now < progress_due_ms_) return;
  // The first call only starts the clock, so that a quick job shows nothing.
  const bool started = std::exchange(progress_due_ms_, now + interval_ms) != 0;
  if (!started || ::isatty(STDERR_FILENO) != 1) return;
  write_all(STDERR_FILENO, "\r\x1b[K" + text::excerpt(line, 78));
  progress_shown_ = true;
}

void Console::clear_progress() {
  if (std::exchange(progress_shown_, false)) write_all(STDERR_FILENO, "\r\x1b[K");
}

bool input_is_terminal() { return ::isatty(STDIN_FILENO) == 1; }

}  // namespace babelci::os
