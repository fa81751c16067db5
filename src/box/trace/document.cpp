#include "box/trace/document.hpp"

#include <algorithm>
#include <charconv>

#include "box/trace/attributes.hpp"
#include "box/trace/layout.hpp"
#include "core/json/events.hpp"
#include "core/text/text.hpp"

namespace babelci::trace {
namespace {

constexpr const char* export_hint =
    "Export the trace as OTLP/JSON, as the OpenTelemetry Collector's file exporter does.";

std::optional<std::int64_t> read_time(std::string_view text) {
  std::int64_t time = 0;
  const char* const last = text.data() + text.size();
  const auto [end, problem] = std::from_chars(text.data(), last, time);
  if (text.empty() || (problem == std::errc() && end == last && time >= 0)) return time;
  // Tools that pass numbers through a double write 1.7e+18.
  const Result<json::Value> parsed = json::parse(text);
  const double rounded = parsed && parsed->number() != nullptr ? parsed->number()->to_double() : -1;
  if (rounded < 0 || rounded > 9e18) return std::nullopt;
  return static_cast<std::int64_t>(rounded);
}

std::optional<bool> is_error_code(std::string_view text) {
  const std::string lower = text::ascii_lower(text);
  std::string_view code = lower;
  if (code.starts_with("status_code_")) code.remove_prefix(code.rfind('_') + 1);
  if (code.ends_with(".0")) code.remove_suffix(2);
  if (code == "2" || code == "error") return true;
  if (code == "0" || code == "1" || code == "unset" || code == "ok") return false;
  return std::nullopt;
}

Role role_of_kind(std::string_view kind) {
  if (kind == "2" || kind == "5" || kind.ends_with("SERVER") || kind.ends_with("CONSUMER")) {
    return Role::server;
  }
  const bool calls_out =
      kind == "3" || kind == "4" || kind.ends_with("CLIENT") || kind.ends_with("PRODUCER");
  return calls_out ? Role::client : Role::unknown;
}

class SpanCollector final : public json::Handler {
 public:
  explicit SpanCollector(std::vector<Span>& spans) : spans_(spans) {}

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
    open(Form::object);
  }
  void start_array() override {
    if (in_value()) return value_.start_array();
    open(Form::list);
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
    if (next_ == Slot::any_value && !attribute_key_.empty() && !is_wanted(attribute_key_)) {
      next_ = Slot::ignored;
    }
    if (open_.back() != Slot::document) return;
    foreign_ |= next_ == Slot::ignored;
    familiar_ |= next_ != Slot::ignored;
  }

  std::size_t cursor = 0;
  std::optional<Error> problem;
  std::size_t problem_offset = 0;

 private:
  bool in_value() const { return next_ == Slot::any_value; }

  void fail(std::string message) {
    if (problem) return;
    problem = Error{std::move(message), export_hint};
    problem_offset = cursor > 0 ? cursor - 1 : 0;
  }

  bool fits(Form given) {
    const Form wanted = form_of(next_);
    if (skipped_depth_ > 0 || wanted == Form::anything) return false;
    if (wanted == given) return true;
    const char* const form = wanted == Form::list     ? "a list"
                             : wanted == Form::object ? "an object"
                                                      : "a string or a number";
    const bool is_item = open_.empty() || form_of(open_.back()) == Form::list;
    fail(next_ == Slot::document ? "not an OTLP/JSON trace"
         : is_item ? text::format("each item of \"{}\" must be {}", key_of(open_.back()), form)
                   : text::format("\"{}\" must be {}", key_of(next_), form));
    return false;
  }

  void open(Form given) {
    if (open_.empty() && given == Form::list) next_ = Slot::documents;
    if (!fits(given)) {
      ++skipped_depth_;
      return;
    }
    open_.push_back(next_);
    switch (next_) {
      case Slot::document: foreign_ = familiar_ = false; break;
      case Slot::resource_group:
        resource_ = {};
        group_start_ = spans_.size();
        break;
      case Slot::span:
        spans_.emplace_back();
        sink_ = {};
        break;
      case Slot::attribute: attribute_key_.clear(); break;
      default: break;
    }
    next_ = given == Form::list ? item_of(next_) : Slot::ignored;
  }

  void close() {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
      return;
    }
    next_ = open_.back();  // Right for a list's next item, and an object's next key replaces it.
    open_.pop_back();
    switch (next_) {
      case Slot::attribute: take_attribute(); break;
      case Slot::resource_group: share_resource(); break;
      case Slot::span:
        if (spans_.back().trace == TraceId{}) fail("a span has no \"traceId\"");
        if (spans_.back().id == 0) fail("a span has no \"spanId\"");
        break;
      case Slot::document:
        if (foreign_ && !familiar_) fail("not an OTLP/JSON trace: it has no \"resourceSpans\"");
        break;
      default: break;
    }
  }

  void take_attribute() {
    const json::Value value = value_.take();
    value_ = {};
    if (value.is_null()) return;
    const Slot owner = open_[open_.size() - 2];
    if (owner == Slot::resource) {
      AttributeSink().take(attribute_key_, value, resource_);
    } else if (owner == Slot::span || attribute_key_.starts_with("exception.")) {
      sink_.take(attribute_key_, value, spans_.back());
    }
  }

  /// The resource may come after its spans.
  void share_resource() {
    // Each span gets a copy, so the cost would be this length times their number.
    constexpr std::size_t longest_shared = 1024;
    if (std::max(resource_.service.size(), resource_.subject.size()) > longest_shared) {
      return fail("a resource's service.name or enduser.id passes the limit of 1,024 bytes");
    }
    for (std::size_t i = group_start_; i < spans_.size(); ++i) {
      if (spans_[i].service.empty()) spans_[i].service = resource_.service;
      if (spans_[i].subject.empty()) spans_[i].subject = resource_.subject;
    }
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
    if (!fits(Form::scalar)) return;
    if (next_ == Slot::attribute_key) {
      attribute_key_ = text;
      return;
    }
    constexpr const char* id = "16 hex digits, or base64";
    constexpr const char* time = "nanoseconds since 1970";
    Span& span = spans_.back();
    switch (next_) {
      case Slot::trace_id:
        return set(span.trace, read_trace_id(text), text, "32 hex digits, or base64");
      case Slot::span_id: return set(span.id, read_span_id(text), text, id);
      case Slot::parent_id: return set(span.parent, read_span_id(text), text, id);
      case Slot::start: return set(span.start, read_time(text), text, time);
      case Slot::end: return set(span.end, read_time(text), text, time);
      case Slot::code: return set(span.error, is_error_code(text), text, "0, 1 or 2");
      case Slot::kind: span.role = std::max(span.role, role_of_kind(text)); break;
      case Slot::name: span.name = text; break;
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
  Span resource_;
  std::size_t group_start_ = 0;
  std::string attribute_key_;
  json::Builder value_;
  AttributeSink sink_;
};

}  // namespace

std::optional<DocumentProblem> read_document(std::string_view text, std::vector<Span>& spans) {
  const std::size_t before = spans.size();
  SpanCollector collector(spans);
  const Status scanned = json::scan(text, collector, &collector.cursor);
  if (scanned && !collector.problem) return std::nullopt;
  spans.resize(before);
  if (!scanned) return DocumentProblem{scanned.error(), true};
  collector.problem->position = text::position_of(text, collector.problem_offset);
  return DocumentProblem{std::move(*collector.problem), false};
}

}  // namespace babelci::trace
