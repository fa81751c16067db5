#include "box/blame/check.hpp"

#include <algorithm>
#include <unordered_map>

#include "box/blame/errors.hpp"
#include "box/blame/personal.hpp"
#include "box/blame/shorten.hpp"
#include "box/blame/values.hpp"
#include "box/contract/pointer.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::box {
namespace {

using json::Value;

constexpr std::string_view state_names[] = {"no-contract", "not-recorded", "undecided",
                                            "held",        "violated",     "not-owed"};

bool has_shape(std::string_view text) {
  return text.find("‹") != std::string_view::npos || text.find("\\u2039") != std::string_view::npos;
}

std::string shortened(std::string_view text) {
  const std::string_view start = utf8::prefix(text, 80);
  return text::format("{}{}", start, start.size() < text.size() ? "…" : "");
}

Violation violation_at(std::vector<std::string> keys, const Value& value, std::string expected,
                       const Secrets& secrets) {
  const std::size_t depth = keys.size();
  const Value& part = secrets.visible_part(value, keys);
  expected = secrets.scrub(expected);
  if (keys.size() < depth) expected = "a part of it " + expected;
  return {make_pointer(keys), std::move(expected), shortened(json::compact(secrets.mask(part)))};
}

void apply(const Contract& contract, const Value& value, bool masked, const Secrets& secrets,
           Edge& edge) {
  Value filled = masked ? value : Value();
  const Value& checked = masked ? filled : value;
  Finding finding = masked ? contract.check(filled, replace_shapes(filled)) : contract.check(value);
  if (finding.fit == Fit::violated && finding.culprit->text() == trace::redaction)
    finding.fit = Fit::undecided;
  if (finding.fit != Fit::violated) {
    edge.state = finding.fit == Fit::held ? EdgeState::held : EdgeState::undecided;
    return;
  }
  edge.state = EdgeState::violated;
  edge.violation = violation_at(keys_to(checked, finding.culprit).value(), value,
                                std::move(finding.expected), secrets);
}

/// Only the recorder saw the real value, so its verdict stands.
void adopt_verdict(const std::string& recorded, const Secrets& secrets, Edge& edge) {
  const Value verdict = recorded_value(recorded);
  edge.contract = nullptr;
  if (verdict.text() == name_of(EdgeState::held)) {
    edge.state = EdgeState::held;
  } else if (verdict.object() != nullptr) {
    edge.state = EdgeState::violated;
    edge.violation = read_violation(secrets.mask(verdict));
  }
}

Edge check_edge(const Side& side, const trace::Recorded& recorded,
                const std::optional<Value>& value, bool is_owed, const Secrets& secrets) {
  Edge edge;
  bool is_masked = false;
  if (value) {
    edge.value = json::compact(*value);
    is_masked = has_shape(edge.value);
    if (!secrets.empty()) edge.value = json::compact(secrets.mask(*value));
  } else if (recorded.form == trace::Form::redacted) {
    edge.absence = Absence::redacted;
  } else if (recorded.text) {
    edge.absence = Absence::not_found;
  }
  if (!side.contract || !side.contract->constrains()) return edge;
  edge.state = is_owed ? EdgeState::not_recorded : EdgeState::not_owed;
  if (!is_owed) return edge;
  edge.contract = side.contract->text();
  if (value) apply(*side.contract, *value, is_masked, secrets, edge);
  if (!recorded.verdict.empty()) adopt_verdict(recorded.verdict, secrets, edge);
  return edge;
}

struct Crossing {
  const Box* box = nullptr;
  Excuse excuse = Excuse::none;
  bool is_unfinished = false;  ///< It, or a call inside it, paused.
  std::optional<Value> in;
  std::optional<Value> out;
};

using Spans = std::span<const trace::Span* const>;

/// What depends on a span's parent: a pause leaves its callers unfinished, and where a tool's
/// function is wrapped as the same box, the wrapper's span is the call.
void relate(Spans spans, std::vector<Crossing>& crossings) {
  std::unordered_map<trace::SpanId, std::size_t> places;
  for (std::size_t i = 0; i < spans.size(); ++i) places.emplace(spans[i]->id, i);
  for (std::size_t i = 0; i < spans.size(); ++i) {
    auto parent = places.find(spans[i]->parent);
    if (parent != places.end() && spans[i]->in.form == trace::Form::own) {
      const trace::Span& outer = *spans[parent->second];
      Crossing& wrapped = crossings[parent->second];
      if (outer.role == trace::Role::tool && outer.in.form != trace::Form::own &&
          wrapped.box == crossings[i].box)
        wrapped.box = nullptr;
    }
    if (crossings[i].excuse != Excuse::pause || trace::is_handover(*spans[i])) continue;
    crossings[i].is_unfinished = true;
    for (; parent != places.end() && !crossings[parent->second].is_unfinished;
         parent = places.find(spans[parent->second]->parent)) {
      crossings[parent->second].is_unfinished = true;
    }
  }
}

std::vector<Crossing> find_crossings(Spans spans, Matcher& matcher) {
  std::vector<Crossing> crossings(spans.size());
  bool parents_matter = false;
  for (std::size_t i = 0; i < spans.size(); ++i) {
    const trace::Span& span = *spans[i];
    Crossing& crossing = crossings[i];
    crossing.box = matcher.box_of(span);
    if (trace::is_pause(span)) {
      crossing.excuse = Excuse::pause;
    } else if (span.error && crossing.box != nullptr &&
               is_expected(span, crossing.box->expected_errors)) {
      crossing.excuse = Excuse::expected_error;
    }
    parents_matter |= crossing.excuse == Excuse::pause || span.role == trace::Role::tool;
  }
  if (parents_matter) relate(spans, crossings);
  return crossings;
}

CheckedSpan check_span(const trace::Span& span, const Crossing& crossing, const Secrets& secrets) {
  constexpr std::size_t longest_stack = 16'000;
  CheckedSpan checked{span.id, span.parent, span.start, std::max(span.start, span.end),
                      span.error && crossing.excuse == Excuse::none};
  checked.name = secrets.scrub(span.name);
  checked.service = span.service;
  checked.callee = secrets.scrub(span.callee);
  checked.is_tool = span.role == trace::Role::tool;
  checked.excuse = crossing.excuse;
  if (span.error) {
    checked.message = secrets.scrub(span.message.empty() ? span.error_type : span.message);
    checked.stack = shorten_text(secrets.scrub(span.stack), longest_stack);
  }
  const Box* const box = crossing.box;
  if (box == nullptr) return checked;
  checked.box = box->id;
  checked.outside = box->outside;
  const bool owes_input = !crossing.in || !is_resumption(*crossing.in);
  const bool owes_output = crossing.excuse == Excuse::none && !crossing.is_unfinished;
  checked.in = check_edge(box->in, span.in, crossing.in, owes_input, secrets);
  checked.out = check_edge(box->out, span.out, crossing.out, owes_output, secrets);
  return checked;
}

}  // namespace

Value to_json(const Violation& violation) {
  return json::Object{
      {"pointer", violation.pointer}, {"expected", violation.expected}, {"found", violation.found}};
}

Violation read_violation(const Value& value) {
  const auto text = [&](std::string_view key) { return std::string(value[key].text()); };
  return {text("pointer"), text("expected"), text("found")};
}

std::string_view name_of(EdgeState state) { return state_names[static_cast<std::size_t>(state)]; }

std::optional<EdgeState> edge_state_named(std::string_view name) {
  const auto* const found = std::find(std::begin(state_names), std::end(state_names), name);
  if (found == std::end(state_names)) return std::nullopt;
  return static_cast<EdgeState>(found - std::begin(state_names));
}

std::vector<CheckedSpan> check_spans(std::span<const trace::Span* const> spans, Matcher& matcher) {
  std::vector<Crossing> crossings = find_crossings(spans, matcher);
  Secrets secrets;
  for (std::size_t i = 0; i < spans.size(); ++i) {
    Crossing& crossing = crossings[i];
    if (crossing.box == nullptr) continue;
    crossing.in = value_of(spans[i]->in, crossing.box->in.source, *spans[i]);
    crossing.out = value_of(spans[i]->out, crossing.box->out.source, *spans[i]);
    if (crossing.in) secrets.learn(*crossing.in, crossing.box->in.personal);
    if (crossing.out) secrets.learn(*crossing.out, crossing.box->out.personal);
  }
  std::vector<CheckedSpan> all;
  all.reserve(spans.size());
  for (std::size_t i = 0; i < spans.size(); ++i)
    all.push_back(check_span(*spans[i], crossings[i], secrets));
  return all;
}

std::string CheckedSpan::title() const {
  const auto letters = [](std::string name) {
    std::erase_if(name, [](char c) { return c == ' ' || c == '-' || c == '_'; });
    return name;
  };
  if (letters(box).find(letters(callee)) != std::string::npos) return box;
  return text::format("{} ({})", box, callee);
}

trace::Recorded masked_record(const Edge& edge) {
  constexpr std::size_t largest_value = std::size_t{8} << 20U;
  trace::Recorded recorded{.form = trace::Form::own};
  if (!edge.value.empty() && edge.value.size() <= largest_value) recorded.text = edge.value;
  if (recorded.text && !has_shape(*recorded.text)) return recorded;
  if (edge.state == EdgeState::held) recorded.verdict = name_of(edge.state);
  if (edge.violation) recorded.verdict = json::compact(to_json(*edge.violation));
  return recorded;
}

std::string describe(std::string_view side, const Violation& violation) {
  return text::format("{}{} is {}, but {}", side, violation.pointer, violation.found,
                      violation.expected);
}

}  // namespace babelci::box
