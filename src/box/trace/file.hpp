#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/result.hpp"
#include "box/trace/span_builder.hpp"

/// Trace files: read in any of the containers, and written as OTLP/JSON.
namespace babelci::trace {

/// Reads one file, a document at a time.
class Reader {
 public:
  explicit Reader(std::vector<Span>& spans, Wanted wanted = {})
      : spans_(spans), wanted_(std::move(wanted)) {}

  /// Takes a whole file, in any container and encoding.
  Status read_file(std::string bytes);

  /// Takes whole lines of JSON: the file, or its next part. Errors carry the line within the file.
  Status read(std::string_view text);

  /// The number of the last line, if it was cut off and so left out. A writer that is still
  /// running, or was killed, leaves such a line.
  std::optional<std::size_t> cut_off_line() const;

 private:
  Status read_one(std::string_view document);

  std::vector<Span>& spans_;
  Wanted wanted_;
  std::size_t line_ = 1;
  std::size_t documents_ = 0;
  std::optional<Error> cut_off_;  ///< An error after all, if another document follows.
};

/// One line of JSON Lines, with its line break.
std::string write_line(const Span& span);

}  // namespace babelci::trace
