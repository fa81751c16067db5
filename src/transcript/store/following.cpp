#include "transcript/store/following.hpp"

#include <unistd.h>

#include "core/base/try.hpp"
#include "core/os/file.hpp"
#include "core/os/lines.hpp"
#include "transcript/readers/decoder.hpp"
#include "transcript/store/database.hpp"

namespace babelci::transcript {
namespace {

std::string sign_before(int descriptor, std::size_t offset) {
  constexpr std::size_t telling_size = 256;
  std::string bytes(std::min(offset, telling_size), '\0');
  const ssize_t count =
      ::pread(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset - bytes.size()));
  return count == static_cast<ssize_t>(bytes.size()) ? std::to_string(fingerprint_of(bytes)) : "";
}

const Format* format_of_host(std::string_view host) {
  for (const Format* const format : formats()) {
    if (format->host == host) return format;
  }
  return nullptr;
}

/// Anything else, such as a pipe, could keep a hook waiting.
Result<std::size_t> size_of_regular(const std::string& path) {
  const std::optional<std::size_t> size = os::regular_file_size(path, os::Links::follow);
  if (!size) return Error{.message = "it is not a regular file", .file = path};
  return *size;
}

}  // namespace

bool is_valid_in(const Bookmark& bookmark, const Session& session) {
  if (!session.id.empty()) return true;
  if (bookmark.bytes == 0 || !size_of_regular(session.path)) return false;
  const Result<os::Descriptor> file = os::open_for_reading(session.path);
  return file && sign_before(file->number(), bookmark.bytes) == bookmark.sign;
}

Status read_on(const Session& session, Bookmark& bookmark, std::size_t most_bytes,
               Listener& listener) {
  if (!session.id.empty()) return read_from_database(session, bookmark, listener);
  const std::size_t size = TRY(size_of_regular(session.path));
  if (size <= bookmark.bytes) return {};
  const os::Descriptor file = TRY(os::open_for_reading(session.path));
  const std::size_t start = std::max(bookmark.bytes, size - std::min(size, most_bytes));
  if (::lseek(file.number(), static_cast<off_t>(start), SEEK_SET) < 0)
    return os::system_error("read", session.path);
  os::LineReader lines(file.number(), session.path);
  if (start != bookmark.bytes) {
    TRY(lines.next());
    listener.on_gap({bookmark.lines + 1, Gap::Cause::damaged_line});
  }

  Decoder decoder(listener, format_of_host(bookmark.host),
                  start == 0 ? Start::of_transcript : Start::midway);
  Bookmark moved = bookmark;
  while (!decoder.is_done()) {
    const std::optional<os::Line> line = TRY(lines.next());
    if (!line) break;
    const bool is_read =
        line->text && decoder.add_line(*line->text, moved.lines + 1, line->has_break);
    if (!line->text) decoder.add_unreadable_line(moved.lines + 1);
    if (!line->has_break && !is_read) break;
    moved.bytes = start + lines.offset();
    moved.lines += line->has_break ? 1 : 0;
  }
  moved.host = TRY(decoder.finish())->host;
  moved.sign = sign_before(file.number(), moved.bytes);
  // One document is written anew each time, and so has to be read from its start.
  bookmark = decoder.is_one_document() ? Bookmark{moved.host} : moved;
  return {};
}

}  // namespace babelci::transcript
