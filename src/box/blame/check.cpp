#include "box/blame/check.hpp"

#include <algorithm>

#include "box/blame/personal.hpp"
#include "box/contract/pointer.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::box {
namespace {

using json::Value;

constexpr std::string_view state_names[] = {"no-contract", "not-recorded", "undecided", "held",
                                            "violated"};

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
  if (verdict.text() == name_of(EdgeState::held)) {
    edge.state = EdgeState::held;
  } else if (verdict.object() != nullptr) {
    edge.state = EdgeState::violated;
    edge.violation = read_violation(secrets.mask(verdict));
  }
}

Edge check_edge(const Side& side, const trace::Recorded& recorded,
                const std::optional<Value>& value, const Secrets& secrets) {
  Edge edge;
  if (value) {
    edge.value = secrets.empty() ? json::compact(*value) : json::compact(secrets.mask(*value));
  }
  if (!side.contract || !side.contract->constrains()) return edge;
  edge.state = EdgeState::not_recorded;
  if (value) apply(*side.contract, *value, has_shape(*recorded.text), secrets, edge);
  if (!recorded.verdict.empty()) adopt_verdict(recorded.verdict, secrets, edge);
  return edge;
}

struct Crossing {
  const Box* box = nullptr;
  std::optional<Value> in;
  std::optional<Value> out;
};

void read_side(const trace::Recorded& recorded, const Side& side, std::optional<Value>& value,
               Secrets& secrets) {
  if (!recorded.text) return;
  value = recorded_value(*recorded.text);
  secrets.learn(*value, side.personal);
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

Value recorded_value(const std::string& text) {
  Result<Value> parsed = json::parse(text);
  return parsed ? *std::move(parsed) : Value(text);
}

std::vector<CheckedSpan> check_spans(std::span<const trace::Span* const> spans, Matcher& matcher) {
  std::vector<Crossing> crossings(spans.size());
  Secrets secrets;
  for (std::size_t i = 0; i < spans.size(); ++i) {
    Crossing& crossing = crossings[i];
    crossing.box = matcher.box_of(spans[i]->name);
    if (crossing.box == nullptr) continue;
    read_side(spans[i]->in, crossing.box->in, crossing.in, secrets);
    read_side(spans[i]->out, crossing.box->out, crossing.out, secrets);
  }

  std::vector<CheckedSpan> all;
  all.reserve(spans.size());
  for (std::size_t i = 0; i < spans.size(); ++i) {
    const trace::Span& span = *spans[i];
    CheckedSpan& checked = all.emplace_back(
        CheckedSpan{span.id, span.parent, span.start, std::max(span.start, span.end), span.error});
    checked.name = secrets.scrub(span.name);
    checked.service = span.service;
    if (span.error) checked.message = secrets.scrub(span.message);
    if (const Box* const box = crossings[i].box) {
      checked.box = box->id;
      checked.outside = box->outside;
      checked.in = check_edge(box->in, span.in, crossings[i].in, secrets);
      checked.out = check_edge(box->out, span.out, crossings[i].out, secrets);
    }
  }
  return all;
}

trace::Recorded masked_record(const Edge& edge) {
  constexpr std::size_t largest_value = std::size_t{8} << 20U;
  trace::Recorded recorded;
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
