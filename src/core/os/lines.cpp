#include "core/os/lines.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/os/descriptor.hpp"
#include "core/text/text.hpp"

namespace babelci::os {
namespace {

ByteSource bytes_of(int descriptor, const std::string& name) {
  return [descriptor, name](std::string& buffer, std::size_t most) -> Result<std::size_t> {
    const long count = read_some(descriptor, buffer, most);
    if (count < 0) return system_error("read", name);
    return static_cast<std::size_t>(count);
  };
}

}  // namespace

LineReader::LineReader(int descriptor, std::string name, std::size_t longest)
    : source_(bytes_of(descriptor, name)), name_(std::move(name)), longest_(longest) {}

Status LineReader::fill() {
  constexpr std::size_t chunk = 64 << 10;
  constexpr std::size_t longest_mark = 3;
  const bool at_start = bytes_read_ == 0;
  buffer_.erase(0, std::exchange(start_, 0));
  do {
    const std::size_t count = TRY(source_(buffer_, chunk));
    bytes_read_ += count;
    ended_ = count == 0;
  } while (at_start && !ended_ && buffer_.size() < longest_mark && !buffer_.ends_with('\n'));
  if (at_start) encoding_ = json::take_byte_order_mark(buffer_);
  return {};
}

std::size_t LineReader::find_break(std::size_t from) const {
  if (encoding_ == json::Encoding::utf8) return buffer_.find('\n', from);
  const std::string_view newline(encoding_ == json::Encoding::utf16_little ? "\n\0" : "\0\n", 2);
  std::size_t at = buffer_.find(newline, from);
  while (at != std::string::npos && (at - start_) % 2 != 0) at = buffer_.find(newline, at + 1);
  return at;
}

Line LineReader::take(std::size_t end, bool too_long) {
  const std::string_view bytes = std::string_view(buffer_).substr(start_, end - start_);
  start_ = std::min(buffer_.size(), end + unit());
  Line line{++lines_, std::string(), end < buffer_.size()};
  if (too_long || bytes.size() > longest_) {
    line.text = Error{text::format("a line longer than the limit of {} MiB", longest_ >> 20U),
                      "Split it into smaller documents."};
  } else {
    line.text = unit() == 1 ? std::string(bytes) : json::utf16_to_utf8(bytes, encoding_);
  }
  if (!line.text) {
    Error error = line.text.error();
    error.file = name_;
    error.position = {line.number, 0};
    line.text = std::move(error);
  } else if (line.text->ends_with('\r')) {
    line.text->pop_back();
  }
  return line;
}

Result<std::optional<Line>> LineReader::next() {
  bool too_long = false;
  for (std::size_t searched = 0;;) {
    const std::size_t end = find_break(start_ + searched);
    if (end != std::string::npos) return std::optional(take(end, too_long));
    if (ended_) {
      if (start_ == buffer_.size() && !too_long) return std::optional<Line>();
      return std::optional(take(buffer_.size(), too_long));
    }
    searched = (buffer_.size() - start_) / unit() * unit();
    if (searched > longest_) {
      too_long = true;
      start_ += std::exchange(searched, 0);
    }
    TRY(fill());
  }
}

}  // namespace babelci::os
