#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "babelci/result.hpp"
#include "core/base/limits.hpp"
#include "core/os/descriptor.hpp"

namespace babelci::os {

Result<Descriptor> open_for_reading(const std::string& path);

/// Everything that is left to read. A regular file beyond `limit` is refused unread.
Result<std::string> read_all(int descriptor, const std::string& name,
                             std::size_t limit = limits::document_bytes);

Result<std::string> read_file(const std::string& path, std::size_t limit = limits::document_bytes);

struct Tail {
  std::string bytes;
  std::size_t end = 0;  ///< The size of the file.
};

/// A regular file from `offset` on, or its last `most` bytes if that is less. A file that has
/// become shorter than `offset` is read from its start.
Result<Tail> read_tail(const std::string& path, std::size_t offset, std::size_t most);

struct WriteOptions {
  /// By default an existing file keeps its permissions, and a new one follows the umask.
  std::optional<unsigned> mode{};
  bool overwrite = true;
  std::string draft_folder{};  ///< On the same disk. By default the file's own.
  bool flush = true;           ///< Without it, a power cut may leave the file empty.
};

/// The one way that files are written: whole, or not at all. A symbolic link stays a
/// link, and its target is replaced. A device or a pipe is written as it is.
Status write_atomically(const std::string& path, std::string_view bytes,
                        const WriteOptions& options = {});

/// Whether a file of this name is a draft that `write_atomically` left when it was killed.
bool is_draft_name(std::string_view name);

/// Adds a line that no other process's line can split. A new file is private to its owner.
Status append_line(const std::string& path, std::string_view line);

enum class Links { follow, stop };

/// Empty for anything but a regular file.
std::optional<std::size_t> regular_file_size(const std::string& path, Links links);

/// Whether both exist and are one file, however they are spelt. `other` may be `-`, standard input.
bool is_same_file(const std::string& path, const std::string& other);

/// When a file was last written, in milliseconds since 1970. Empty when it is out of reach.
std::optional<std::int64_t> modified_ms(const std::string& path);

/// Removes a file, if there is one.
Status remove_file(const std::string& path);

enum class Sharing { with_none, with_readers };

/// A lock on an existing file or folder, held until it is destroyed or the process
/// ends. It waits for another holder, and gives up after 30 seconds.
Result<Descriptor> lock(const std::string& path, Sharing sharing = Sharing::with_none);

}  // namespace babelci::os
