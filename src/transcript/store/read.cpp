#include "core/base/try.hpp"
#include "core/os/file.hpp"
#include "core/os/lines.hpp"
#include "core/os/zstd.hpp"
#include "transcript/readers/decoder.hpp"
#include "transcript/store/database.hpp"
#include "transcript/store/sessions.hpp"

namespace babelci::transcript {
namespace {

Result<const Format*> read_lines(os::LineReader lines, const std::string& name,
                                 Listener& listener) {
  Decoder decoder(listener);
  while (!decoder.is_done()) {
    const std::optional<os::Line> line = TRY(lines.next());
    if (!line) break;
    if (line->text) {
      decoder.add_line(*line->text, line->number, line->has_break);
    } else {
      decoder.add_unreadable_line(line->number);
    }
  }
  Result<const Format*> format = decoder.finish();
  if (format) return format;
  Error error = format.error();
  error.file = name;
  return error;
}

}  // namespace

Result<const Format*> read_session(const Session& session, Listener& listener) {
  const std::string& path = session.path;
  if (!session.id.empty()) {
    Bookmark start;
    TRY(read_from_database(session, start, listener));
    return &opencode_format;
  }
  if (path == "-") return read_lines({0, "standard input"}, "standard input", listener);
  const os::Descriptor file = TRY(os::open_for_reading(path));
  if (path.ends_with(".zst"))
    return read_lines({os::unpack_zstd(file.number(), path), path}, path, listener);
  return read_lines({file.number(), path}, path, listener);
}

Status for_each_call(const Session& session, const std::function<void(const PastCall&)>& visit) {
  CallPairer pairer(visit);
  TRY(read_session(session, pairer));
  return {};
}

}  // namespace babelci::transcript
