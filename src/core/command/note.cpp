#include "core/command/note.hpp"

#include <algorithm>

#include "core/json/encoding.hpp"
#include "core/os/file.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::app {
namespace {

/// A summary pasted from a chat often comes inside one fence, which would make all of it code.
void unwrap_fence(std::string& text) {
  const std::string_view body = text::trim(text);
  const std::string_view opening = text::trim(body.substr(0, body.find('\n')));
  const std::string_view language =
      opening.substr(std::min(opening.size(), opening.find_first_not_of('`')));
  if (opening.starts_with("```") && body.ends_with("```") &&
      (language == "markdown" || language == "md")) {
    text = *json::decode(std::move(text));
  }
}

}  // namespace

Result<std::string> decode_note(Source note) {
  note.text = TRY(note.place(json::to_utf8(std::move(note.text))));
  if (note.text.size() > largest_note)
    return note.place(Error{"larger than the limit of 1 MiB", "Split the note."});
  if (const std::size_t bad = std::min(utf8::find_invalid(note.text), note.text.find('\0'));
      bad != std::string::npos) {
    return note.place(Error{.message = "bytes that are not UTF-8 text",
                            .hint = "Save the file as UTF-8.",
                            .position = text::position_of(note.text, bad)});
  }
  unwrap_fence(note.text);
  return std::move(note.text);
}

Result<std::string> read_note(const std::string& path) {
  std::string bytes = TRY(os::read_file(path, largest_note));
  return decode_note({path, std::move(bytes)});
}

}  // namespace babelci::app
