#pragma once

#include <functional>
#include <optional>

#include "babelci/result.hpp"
#include "guard/notes/reader.hpp"

namespace babelci::notes {

inline constexpr std::size_t most_notes = 500;
inline constexpr std::size_t most_bytes_of_notes = std::size_t{4} << 20U;

struct Note {
  std::string file;    ///< From the project's root.
  std::string folder;  ///< The one that it speaks for. "" is the whole project.
  Contents contents;
};

struct NoteFile {
  std::string real_path;  ///< From the root, with links resolved.
  std::string text;
};

/// Reads a file that is named from the root. Empty when there is none inside the project.
using ReadFile = std::function<Result<std::optional<NoteFile>>(const std::string& path)>;

struct Notes {
  std::vector<Note> read;
  std::vector<Error> unread;
};

/// Reads the notes among `paths`, and what they import. The root's come first, and none twice.
Notes find_notes(std::vector<std::string> paths, const ReadFile& read_file);

/// Globs that take in every note, and little else, from whichever folder holds them.
std::span<const std::string_view> note_globs();

/// The files that a note names with `@`, outside code.
std::vector<std::string> imports_in(std::string_view text);

}  // namespace babelci::notes
