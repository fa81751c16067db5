#include "envelope/model/log.hpp"

#include <algorithm>

#include "core/json/events.hpp"
#include "core/json/path.hpp"
#include "core/text/text.hpp"

namespace babelci::envelope {
namespace {

constexpr auto none = std::string_view::npos;

/// A problem costs far more memory than the text that has it, so reading ends after this many.
constexpr std::size_t most_problems = 100'000;

Error too_many_problems() {
  return {"it has more faults of shape than the limit of 100,000",
          "See that it is a file of envelopes, or check a part of it."};
}

/// Reads a document's envelopes one at a time, so that a long list never becomes one tree.
class Splitter final : public json::Handler {
 public:
  explicit Splitter(std::string_view text) : text_(text) {}

  void null() override {
    builder_.null();
    finish_value();
  }
  void boolean(bool flag) override {
    builder_.boolean(flag);
    finish_value();
  }
  void number(std::string_view spelling) override {
    builder_.number(spelling);
    finish_value();
  }
  void string(std::string_view text) override {
    builder_.string(text);
    finish_value();
  }
  void key(std::string_view name) override { builder_.key(name); }
  void start_object() override { builder_.start_object(); }
  void end_object() override {
    builder_.end_object();
    finish_value();
  }

  void start_array() override {
    if (in_list_ || !builder_.complete()) return builder_.start_array();
    in_list_ = true;
    previous_end_ = cursor;
  }

  void end_array() override {
    if (builder_.complete()) return;
    builder_.end_array();
    finish_value();
  }

  Log take() { return {std::move(entries_), !in_list_}; }

  std::size_t cursor = 0;
  std::size_t problems = 0;

 private:
  void finish_value() {
    if (!builder_.complete() || problems > most_problems) return;
    const std::size_t start = text_.find_first_not_of(" \t\r\n,", previous_end_);
    const Position moved = text::position_of(text_.substr(counted_), start - counted_);
    here_ = {here_.line + moved.line - 1,
             moved.line == 1 ? here_.column + moved.column - 1 : moved.column};
    entries_.push_back(
        {read_leniently(builder_.take()), text_.substr(start, cursor - start), here_});
    problems += entries_.back().reading.problems.size();
    counted_ = start;
    previous_end_ = cursor;
  }

  std::string_view text_;
  json::Builder builder_;
  std::vector<Entry> entries_;
  bool in_list_ = false;
  std::size_t previous_end_ = 0;
  std::size_t counted_ = 0;
  Position here_{1, 1};
};

/// A log is told from one broken document by a line that is a whole object.
bool is_json_lines(std::span<const std::string_view> lines) {
  bool is_first = true;
  for (const std::string_view untrimmed : lines) {
    const std::string_view line = text::trim(untrimmed);
    if (line.empty()) continue;
    const bool opens_document = line == "{" || line == "[" || line.starts_with("[{");
    if (std::exchange(is_first, false) && opens_document) return false;
    if (!line.starts_with('{') || !line.ends_with('}')) continue;
    const Result<json::Value> value = json::parse(line);
    if (value && (!(*value)["meta"].is_null() || untrimmed.starts_with('{'))) return true;
  }
  return false;
}

Result<Log> read_lines(std::span<const std::string_view> lines) {
  Log log;
  std::size_t problems = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (text::trim(lines[i]).empty()) continue;
    Entry& entry = log.entries.emplace_back(Entry{.text = lines[i], .position = {i + 1, 1}});
    const Result<json::Value> value = json::parse(lines[i]);
    if (value) {
      entry.reading = read_leniently(*value);
    } else {
      entry.is_json = false;
      entry.position.column = std::max<std::size_t>(value.error().position.column, 1);
      entry.reading.problems.push_back(value.error());
      entry.reading.problems.back().position = entry.position;
    }
    problems += entry.reading.problems.size();
    if (problems > most_problems) return too_many_problems();
  }
  return log;
}

}  // namespace

Result<Log> read_log(std::string_view text) {
  Splitter splitter(text);
  const Status scanned = json::scan(text, splitter, &splitter.cursor);
  if (!scanned) {
    const std::vector<std::string_view> lines = text::split(text, '\n');
    if (is_json_lines(lines)) return read_lines(lines);
    return scanned.error();
  }
  if (splitter.problems > most_problems) return too_many_problems();
  Log log = splitter.take();
  if (log.entries.empty()) return Error{"the list is empty", "Give it at least one envelope."};
  return log;
}

std::vector<Position> locate(const Entry& entry, std::span<const std::string> paths) {
  std::vector<Position> positions = json::locate(entry.text, paths);
  for (Position& position : positions) {
    if (position.line == 0 || !entry.is_json) {
      position = entry.position;
      continue;
    }
    if (position.line == 1) position.column += entry.position.column - 1;
    position.line += entry.position.line - 1;
  }
  return positions;
}

Result<std::int64_t> next_seq(std::string_view text, std::string_view chain_id) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const std::vector<std::string_view> lines = text::split(text, '\n');
  const std::string_view body = text::trim(text);
  if (!body.empty() && !(body.starts_with('{') && is_json_lines(lines))) {
    return Error{"not a log of JSON Lines in UTF-8, so nothing was added",
                 "Append to a new file, or to one that has one envelope on each line."};
  }
  // Agents append at every step, so lines that cannot name the chain are not parsed.
  const bool may_be_escaped = chain_id.find_first_of("\"\\/\b\f\n\r\t") != none;
  std::int64_t next = 0;
  for (const std::string_view line : lines) {
    if (!may_be_escaped && line.find(chain_id) == none && line.find("\\u") == none) continue;
    const Result<json::Value> value = json::parse(line);
    if (!value || (*value)["meta"]["chain_id"].text() != chain_id) continue;
    next = std::max(next, read_leniently(*value).seq.value_or(-1) + 1);
  }
  return next;
}

}  // namespace babelci::envelope
