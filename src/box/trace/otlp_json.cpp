#include "box/trace/otlp_json.hpp"

#include <algorithm>
#include <unordered_set>

#include "box/trace/fields.hpp"
#include "box/trace/otlp_layout.hpp"
#include "core/json/events.hpp"
#include "core/text/text.hpp"

namespace babelci::trace {
namespace {

constexpr const char* export_hint =
    "Export the trace as OTLP/JSON, as the OpenTelemetry Collector's file exporter does.";

class SpanCollector final : public json::Handler {
 public:
  SpanCollector(const Wanted& wanted, std::vector<Span>& spans)
      : spans_(spans), span_(wanted), resource_(wanted) {}

  void null() override {
    if (in_value()) value_.null();
  }
  void boolean(bool flag) override {
    if (in_value()) return value_.boolean(flag);
    scalar(flag ? "true" : "false");
  }
  void number(std::string_view text) override {
    if (in_value()) return value_.number(text);
    scalar(text);
  }
  void string(std::string_view text) override {
    if (in_value()) return value_.string(text);
    scalar(text);
  }
  void start_object() override {
    if (in_value()) return value_.start_object();
    open(Syntax::object);
  }
  void start_array() override {
    if (in_value()) return value_.start_array();
    open(Syntax::list);
  }
  void end_object() override {
    if (!value_.complete()) return value_.end_object();
    close();
  }
  void end_array() override {
    if (!value_.complete()) return value_.end_array();
    close();
  }

  void key(std::string_view name) override {
    if (!value_.complete()) return value_.key(name);
    if (skipped_depth_ > 0) return;
    next_ = member_of(open_.back(), name);
    if (next_ == Slot::any_value && !attribute_key_.empty() && owner() != Slot::event &&
        !span_.wants(attribute_key_)) {
      next_ = Slot::ignored;
    }
    if (open_.back() != Slot::document) return;
    foreign_ |= next_ == Slot::ignored;
    familiar_ |= next_ != Slot::ignored;
    is_otlp |= next_ != Slot::ignored && next_ != Slot::document;
  }

  std::size_t cursor = 0;
  std::optional<Error> problem;
  std::size_t problem_offset = 0;
  bool is_otlp = false;

 private:
  bool in_value() const { return next_ == Slot::any_value; }

  /// What the open attribute belongs to.
  Slot owner() const { return open_[open_.size() - 3]; }

  void fail(std::string message, std::string hint = export_hint) {
    if (problem) return;
    problem = Error{std::move(message), std::move(hint)};
    problem_offset = cursor > 0 ? cursor - 1 : 0;
  }

  bool fits(Syntax given) {
    const Syntax wanted = syntax_of(next_);
    if (skipped_depth_ > 0 || wanted == Syntax::anything) return false;
    if (wanted == given) return true;
    const char* const form = wanted == Syntax::list     ? "a list"
                             : wanted == Syntax::object ? "an object"
                                                        : "a string or a number";
    const bool is_item = open_.empty() || syntax_of(open_.back()) == Syntax::list;
    fail(next_ == Slot::document ? "not an OTLP/JSON trace"
         : is_item ? text::format("each item of \"{}\" must be {}", key_of(open_.back()), form)
                   : text::format("\"{}\" must be {}", key_of(next_), form));
    return false;
  }

  void open(Syntax given) {
    if (open_.empty() && given == Syntax::list) next_ = Slot::documents;
    if (!fits(given)) {
      ++skipped_depth_;
      return;
    }
    open_.push_back(next_);
    switch (next_) {
      case Slot::document: foreign_ = familiar_ = false; break;
      case Slot::resource_group: group_start_ = spans_.size(); break;
      case Slot::event:
        event_name_.clear();
        event_attributes_ = {};
        event_keys_.clear();
        break;
      case Slot::attribute: attribute_key_.clear(); break;
      default: break;
    }
    next_ = given == Syntax::list ? item_of(next_) : Slot::ignored;
  }

  void close() {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
      return;
    }
    next_ = open_.back();  // Right for a list's next item, and an object's next key replaces it.
    switch (next_) {
      case Slot::attribute: take_attribute(); break;
      case Slot::resource_group: close_resource_group(); break;
      case Slot::event: span_.take_event(event_name_, event_attributes_); break;
      case Slot::span:
        spans_.push_back(span_.finish());
        if (spans_.back().trace == TraceId{}) fail("a span has no \"traceId\"");
        if (spans_.back().id == 0) fail("a span has no \"spanId\"");
        break;
      case Slot::document:
        if (foreign_ && !familiar_) fail("not an OTLP/JSON trace: it has no \"resourceSpans\"");
        break;
      default: break;
    }
    open_.pop_back();
  }

  void take_attribute() {
    json::Value value = plain_value(value_.take());
    value_ = {};
    if (owner() == Slot::resource) {
      resource_.take(attribute_key_, std::move(value));
    } else if (owner() == Slot::span) {
      span_.take(attribute_key_, std::move(value));
    } else if (event_keys_.insert(attribute_key_).second) {
      event_attributes_.append(attribute_key_, std::move(value));
    }
  }

  /// The resource may come after its spans.
  void close_resource_group() {
    const Status shared =
        share_resource(resource_.finish(), std::span(spans_).subspan(group_start_));
    if (!shared) fail(shared.error().message, shared.error().hint);
  }

  template <class T>
  void set(T& field, const std::optional<T>& read, std::string_view text, const char* wanted) {
    if (read) {
      field = *read;
    } else {
      fail(text::format("\"{}\" must be {}, but is \"{}\"", key_of(next_), wanted,
                        text::excerpt(text, 40)));
    }
  }

  void scalar(std::string_view text) {
    if (!fits(Syntax::scalar)) return;
    if (next_ == Slot::attribute_key) {
      attribute_key_ = text;
      return;
    }
    constexpr const char* id = "16 hex digits, or base64";
    constexpr const char* time = "nanoseconds since 1970";
    Span& span = span_.span;
    switch (next_) {
      case Slot::trace_id:
        return set(span.trace, read_trace_id(text), text, "32 hex digits, or base64");
      case Slot::span_id: return set(span.id, read_span_id(text), text, id);
      case Slot::parent_id: return set(span.parent, read_span_id(text), text, id);
      case Slot::start: return set(span.start, nanoseconds(text), text, time);
      case Slot::end: return set(span.end, nanoseconds(text), text, time);
      case Slot::code: return set(span.error, is_error_code(text), text, "0, 1 or 2");
      case Slot::kind: span.role = std::max(span.role, role_of_kind(text)); break;
      case Slot::name: span.name = text; break;
      case Slot::event_name: event_name_ = text; break;
      default:
        if (!text.empty()) span.message = text;
    }
  }

  std::vector<Span>& spans_;
  std::vector<Slot> open_;
  Slot next_ = Slot::document;
  std::size_t skipped_depth_ = 0;
  bool foreign_ = false;
  bool familiar_ = false;
  std::size_t group_start_ = 0;
  std::string attribute_key_;
  json::Builder value_;
  SpanBuilder span_;
  SpanBuilder resource_;
  std::string event_name_;
  json::Object event_attributes_;
  std::unordered_set<std::string> event_keys_;
};

}  // namespace

bool may_be_otlp(std::string_view text) {
  constexpr std::string_view marks[] = {R"("resourceSpans")", R"("resource_spans")", R"("batches")",
                                        R"("resourceLogs")", R"("resourceMetrics")"};
  return std::any_of(std::begin(marks), std::end(marks), [&](std::string_view mark) {
    return text.find(mark) != std::string_view::npos;
  });
}

std::optional<DocumentProblem> read_otlp_json(std::string_view text, const Wanted& wanted,
                                              std::vector<Span>& spans) {
  using Kind = DocumentProblem::Kind;
  const std::size_t before = spans.size();
  SpanCollector collector(wanted, spans);
  const Status scanned = json::scan(text, collector, &collector.cursor);
  if (scanned && collector.is_otlp && !collector.problem) return std::nullopt;
  spans.resize(before);
  if (!scanned) return DocumentProblem{scanned.error(), Kind::syntax};
  if (!collector.is_otlp) return DocumentProblem{{}, Kind::other_format};
  collector.problem->position = text::position_of(text, collector.problem_offset);
  return DocumentProblem{std::move(*collector.problem), Kind::content};
}

}  // namespace babelci::trace
