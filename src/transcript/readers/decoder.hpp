#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "babelci/result.hpp"
#include "transcript/readers/format.hpp"

namespace babelci::transcript {

/// Takes a transcript a line at a time, tells its format, and has it read. It is either JSON Lines,
/// or one document that is a list of messages or has one under `messages`.
class Decoder {
 public:
  /// Without a format, the first record that has one tells it.
  explicit Decoder(Listener& listener, const Format* format = nullptr,
                   Start start = Start::of_transcript);

  /// `is_whole` is false for a last line that may still be being written. True when the line
  /// was read as a JSON value of its own.
  bool add_line(std::string_view text, std::size_t number, bool is_whole = true);
  void add_unreadable_line(std::size_t number);

  /// Whether further lines would change nothing.
  bool is_done() const;
  bool is_one_document() const { return is_one_document_; }

  /// The format, or an Error when this was no transcript.
  Result<const Format*> finish();

 private:
  void read_record(json::View record, std::size_t line);
  void read_document(json::View root, std::string_view text, std::size_t first_line);

  Listener& listener_;
  const Format* format_;
  Start start_;
  bool is_one_document_ = false;
  std::unique_ptr<Reader> reader_;
  json::Document document_;
  std::size_t lines_with_text_ = 0;
  std::size_t damaged_line_ = 0;   ///< One that came before the format was known.
  std::size_t gathered_from_ = 0;  ///< The first line of a document that spans several.
  std::string gathered_;
};

/// Whether an Error from a Decoder says only that the file is something else, or is empty.
bool is_other_file(const Error& error);

/// Reads a whole transcript that is in memory.
Result<const Format*> decode(std::string_view text, Listener& listener);

}  // namespace babelci::transcript
