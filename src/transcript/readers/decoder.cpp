#include "transcript/readers/decoder.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/text/text.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

/// The most particular first: a plain message is what is left.
constexpr const Format* all_formats[] = {&claude_format,  &codex_format,    &gemini_format,
                                         &copilot_format, &opencode_format, &messages_format};

/// A file with no known record among so many is no transcript.
constexpr std::size_t lines_to_recognise = 1000;

constexpr std::string_view known_formats =
    "Name a session of Claude Code, Codex, Gemini CLI, Copilot CLI or OpenCode, or a "
    "JSON list of messages.";

bool opens_document(std::string_view line) {
  return line.starts_with('[') ||
         (line.starts_with('{') && contains("{[,", line.substr(line.size() - 1)));
}

json::View messages_in(json::View root) { return root.is_array() ? root : root["messages"]; }

}  // namespace

std::span<const Format* const> formats() { return all_formats; }

Decoder::Decoder(Listener& listener, const Format* format, Start start)
    : listener_(listener), format_(format), start_(start) {
  if (format_ != nullptr) reader_ = format_->make_reader(listener_, start_);
}

bool Decoder::add_line(std::string_view text, std::size_t number, bool is_whole) {
  constexpr std::size_t telling_start = 600;
  if (text.starts_with("```")) text = {};
  if (gathered_from_ != 0) {
    gathered_.append(text).push_back('\n');
    return false;
  }
  text = text::trim(text);
  if (text.empty() || (reader_ && reader_->skips(text.substr(0, telling_start)))) return false;
  const bool is_first = ++lines_with_text_ == 1 && start_ == Start::of_transcript;
  const json::View record = document_.parse(text);
  if ((is_first || format_ == &messages_format) && messages_in(record).is_array()) {
    read_document(record, text, number);
  } else if (record.exists()) {
    read_record(record, number);
  } else if (is_first && opens_document(text)) {
    gathered_from_ = number;
    gathered_.append(text).push_back('\n');
  } else if (is_whole) {
    add_unreadable_line(number);
  }
  return record.exists();
}

void Decoder::add_unreadable_line(std::size_t number) {
  if (reader_) listener_.on_gap({number, Gap::Cause::damaged_line});
  if (!reader_ && damaged_line_ == 0) damaged_line_ = number;
}

bool Decoder::is_done() const {
  return listener_.has_enough() || gathered_.size() > limits::document_bytes ||
         (!reader_ && lines_with_text_ >= lines_to_recognise);
}

void Decoder::read_record(json::View record, std::size_t line) {
  if (!reader_) {
    const auto* const found = std::find_if(std::begin(all_formats), std::end(all_formats),
                                           [&](const Format* one) { return one->owns(record); });
    if (found == std::end(all_formats)) return;
    format_ = *found;
    reader_ = format_->make_reader(listener_, start_);
    if (damaged_line_ != 0) add_unreadable_line(damaged_line_);
  }
  reader_->read(record, line);
}

void Decoder::read_document(json::View root, std::string_view text, std::size_t first_line) {
  is_one_document_ = true;
  std::size_t line = first_line;
  std::size_t counted = 0;
  read_record(root, line);
  for (const json::View message : messages_in(root).items()) {
    const std::size_t offset = document_.offset_of(message).value_or(counted);
    const std::string_view between = text.substr(counted, offset - counted);
    line += static_cast<std::size_t>(std::count(between.begin(), between.end(), '\n'));
    counted = offset;
    read_record(message, line);
  }
}

Result<const Format*> Decoder::finish() {
  if (gathered_.size() > limits::document_bytes) {
    return Error{
        text::format("it is one document of more than {} MiB", limits::document_bytes >> 20U),
        "Write it as JSON Lines, one message a line."};
  }
  if (gathered_from_ != 0) {
    const json::View root = document_.parse(gathered_);
    if (root.exists()) {
      read_document(root, gathered_, gathered_from_);
    } else if (const Result<json::Value> strict = json::parse(gathered_); !strict) {
      Error error = strict.error();
      error.position.line += gathered_from_ - 1;
      return error;
    }
  }
  if (!reader_) {
    return Error{
        lines_with_text_ == 0 ? "it is empty" : "it is not a transcript that babelci knows",
        std::string(known_formats)};
  }
  reader_->finish();
  return format_;
}

bool is_other_file(const Error& error) { return error.hint == known_formats; }

Result<const Format*> decode(std::string_view text, Listener& listener) {
  Decoder decoder(listener);
  for (std::size_t number = 1; !text.empty() && !decoder.is_done(); ++number) {
    const bool is_whole = contains(text, "\n");
    decoder.add_line(take_line(text), number, is_whole);
  }
  return decoder.finish();
}

}  // namespace babelci::transcript
