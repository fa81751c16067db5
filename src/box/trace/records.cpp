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

/// The further records that a record may have under one key.
enum class Inner : std::uint8_t { none, list, list_or_one };

Inner inner_under(std::string_view key) {
  constexpr std::string_view list_keys[] = {"spans",  "data",        "observations",
                                            "traces", "child_spans", "children"};
  if (key == "trace") return Inner::list_or_one;
  const bool is_listed = std::count(std::begin(list_keys), std::end(list_keys), key) > 0;
  return is_listed ? Inner::list : Inner::none;
}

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
    next_ = frame.depth == 1 ? inner_under(name) : Inner::none;
  }

  void start_object() override {
    const bool is_new = open_.empty() || open_.back().lists > 0 || next_ == Inner::list_or_one;
    if (is_new && !open_.empty()) open_.back().is_wrapper = true;
    if (is_new) open_.push_back({cursor, batch_.spans.size()});
    next_ = Inner::none;
    ++open_.back().depth;
    record().start_object();
  }

  void end_object() override {
    next_ = Inner::none;
    record().end_object();
    if (--open_.back().depth > 0) return;
    if (!problem) close(open_.back());
    open_.pop_back();
  }

  void start_array() override {
    if (open_.empty()) return;
    Frame& frame = open_.back();
    if (frame.lists == 0 && next_ == Inner::none) {
      ++frame.depth;
      return record().start_array();
    }
    // The record keeps an empty list, by which its format may know it.
    if (frame.lists++ == 0) record().start_array();
    frame.is_wrapper = true;
    next_ = Inner::none;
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

  Status read(const json::Value& whole, bool is_wrapper) {
    if (std::optional<Error> refusal = refusal_of_record(whole)) return std::move(*refusal);
    for (const RecordFormat* const format : record_formats) {
      if (format->fits(whole)) return format->read(whole, batch_);
    }
    if (is_wrapper || whole.object()->empty()) return {};
    return unknown_format(text::format("this object, which starts with the key \"{}\", is no span",
                                       text::excerpt(whole.object()->begin()->key, 40)));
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
  Inner next_ = Inner::none;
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
