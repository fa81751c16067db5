#pragma once

#include <functional>
#include <optional>
#include <string>

#include "babelci/result.hpp"
#include "core/base/limits.hpp"
#include "core/json/encoding.hpp"

namespace babelci::os {

struct Line {
  std::size_t number;  ///< From 1.
  /// UTF-8 without its line break, or why this one line cannot be read.
  Result<std::string> text;
  bool has_break = true;  ///< The last line may lack one, as when it is still being written.
};

/// Appends up to `most` bytes to the buffer and gives their count, which is 0 at the end.
using ByteSource = std::function<Result<std::size_t>(std::string& buffer, std::size_t most)>;

/// Reads a stream a line at a time, in memory bounded by the longest line. It takes the same
/// encodings as whole documents do, and never waits for more than the line that it returns.
class LineReader {
 public:
  LineReader(int descriptor, std::string name, std::size_t longest = limits::document_bytes);
  LineReader(ByteSource source, std::string name, std::size_t longest = limits::document_bytes)
      : source_(std::move(source)), name_(std::move(name)), longest_(longest) {}

  /// Empty at the end. An Error means that the stream itself failed.
  Result<std::optional<Line>> next();

  /// The bytes of the lines returned so far.
  std::size_t offset() const { return bytes_read_ - (buffer_.size() - start_); }

 private:
  Status fill();
  std::size_t find_break(std::size_t from) const;
  std::size_t unit() const { return encoding_ == json::Encoding::utf8 ? 1 : 2; }
  Line take(std::size_t end, bool too_long);

  ByteSource source_;
  std::string name_;
  std::size_t longest_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t lines_ = 0;
  std::size_t bytes_read_ = 0;
  json::Encoding encoding_ = json::Encoding::utf8;
  bool ended_ = false;
};

}  // namespace babelci::os
