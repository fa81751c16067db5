#include "box/trace/records.hpp"

#include <algorithm>
#include <deque>

#include "box/trace/foreign.hpp"
#include "core/json/events.hpp"
#include "core/text/text.hpp"

namespace babelci::trace {
namespace {

/// The first that fits reads the record.
constexpr const RecordFormat* record_formats[] = {
    &jaeger_span, &jaeger_trace, &langfuse_observation, &langfuse_trace, &flat_span};

/// The keys under which a record has further records.
constexpr std::string_view inner_keys[] = {"spans", "data",        "observations", "traces",
                                           "trace", "child_spans", "children"};

/// Builds each record apart from those inside it, so that a large document never becomes one tree.
class RecordCollector final : public json::Handler {
 public:
  explicit RecordCollector(Batch& batch) : batch_(batch) {}

  void null() override {
    if (in_record()) record().null();
  }
  void boolean(bool flag) override {
    if (in_record()) record().boolean(flag);
  }
  void number(std::string_view text) override {
    if (in_record()) record().number(text);
  }
  void string(std::string_view text) override {
    if (in_record()) record().string(text);
  }

  void key(std::string_view name) override {
    Frame& frame = open_.back();
    frame.builder.key(name);
    at_inner_key_ = frame.depth == 1 && std::find(std::begin(inner_keys), std::end(inner_keys),
                                                  name) != std::end(inner_keys);
    at_list_key_ = at_inner_key_ && name != "trace";
  }

  void start_object() override {
    const bool is_new = open_.empty() || open_.back().lists > 0 || (at_inner_key_ && !at_list_key_);
    if (is_new && !open_.empty()) open_.back().is_wrapper = true;
    if (is_new) open_.push_back({cursor, batch_.spans.size()});
    at_inner_key_ = at_list_key_ = false;
    ++open_.back().depth;
    record().start_object();
  }

  void end_object() override {
    at_inner_key_ = at_list_key_ = false;
    record().end_object();
    if (--open_.back().depth > 0) return;
    if (!problem) close(open_.back());
    open_.pop_back();
  }

  void start_array() override {
    if (open_.empty()) return;
    Frame& frame = open_.back();
    if (frame.lists == 0 && !at_list_key_) {
      ++frame.depth;
      return record().start_array();
    }
    // The record keeps an empty list, by which its format may know it.
    if (frame.lists++ == 0) record().start_array();
    frame.is_wrapper = true;
    at_inner_key_ = at_list_key_ = false;
  }

  void end_array() override {
    if (open_.empty()) return;
    Frame& frame = open_.back();
    if (frame.lists == 0) {
      --frame.depth;
    } else if (--frame.lists > 0) {
      return;
    }
    record().end_array();
  }

  std::size_t cursor = 0;
  std::optional<Error> problem;
  std::size_t problem_offset = 0;
  bool saw_stray_value = false;

 private:
  struct Frame {
    std::size_t offset;
    std::size_t first_span;
    json::Builder builder{};
    std::size_t depth = 0;  ///< Of the containers that are open in `builder`.
    std::size_t lists = 0;  ///< The lists of inner records that are open.
    bool is_wrapper = false;
  };

  json::Builder& record() { return open_.back().builder; }

  /// A scalar in a list of records is an id, as in Langfuse's list of traces.
  bool in_record() {
    saw_stray_value |= open_.empty();
    return !open_.empty() && open_.back().lists == 0;
  }

  Status read(const json::Value& read, bool is_wrapper) {
    if (std::optional<Error> refusal = refusal_of_record(read)) return std::move(*refusal);
    for (const RecordFormat* const format : record_formats) {
      if (format->fits(read)) return format->read(read, batch_);
    }
    if (is_wrapper || read.object()->empty()) return {};
    return unknown_format(text::format("this object, which starts with the key \"{}\", is no span",
                                       text::excerpt(read.object()->begin()->key, 40)));
  }

  void close(Frame& frame) {
    batch_.first_inside = frame.first_span;
    const Status status = read(frame.builder.take(), frame.is_wrapper);
    if (status) return;
    problem = status.error();
    problem_offset = frame.offset > 0 ? frame.offset - 1 : 0;
  }

  Batch& batch_;
  std::deque<Frame> open_;  ///< A builder points into itself, so it must not move.
  bool at_inner_key_ = false;
  bool at_list_key_ = false;
};

}  // namespace

std::optional<DocumentProblem> read_records(std::string_view text, const Wanted& wanted,
                                            std::vector<Span>& spans) {
  Batch batch{wanted, spans, spans.size()};
  RecordCollector collector(batch);
  const Status scanned = json::scan(text, collector, &collector.cursor);
  std::optional<Error>& problem = collector.problem;
  if (!problem && collector.saw_stray_value)
    problem = unknown_format("it holds a value that is no span");
  if (scanned && !problem) {
    const Status joined = join_langfuse_traces(batch);
    if (joined) return std::nullopt;
    problem = joined.error();
  }
  spans.resize(batch.first_of_document);
  if (!scanned) return DocumentProblem{scanned.error(), DocumentProblem::Kind::syntax};
  problem->position = text::position_of(text, collector.problem_offset);
  return DocumentProblem{std::move(*problem), DocumentProblem::Kind::content};
}

}  // namespace babelci::trace
