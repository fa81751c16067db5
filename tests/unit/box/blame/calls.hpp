#pragma once

#include <vector>

#include "box/blame/blame.hpp"
#include "support/catch.hpp"

/// A small map, and a short way to write traces through it.
namespace babelci::test {

inline const box::Map& small_map() {
  static const box::Map map = must(box::read_map(parsed(R"({"babel_boxes": "0.1", "boxes": [
      {"id": "top"},
      {"id": "mid", "contract": {"in": {"type": "string"}, "out": {"minimum": 0}}},
      {"id": "leaf", "contract": {"in": {"type": "string"}, "out": {"minimum": 0}}},
      {"id": "vendor", "outside": true, "expected_errors": ["NotFound", "no such *"]},
      {"id": "step", "span": "step *"},
      {"id": "message", "values": {"in": {"attribute": "args"}, "out": {"pointer": "/body/content", "json": true}},
       "contract": {"in": {"type": "array"}, "out": {"type": "object", "required": ["n"]}}},
      {"id": "form", "personal": ["/in/who", "/out/*/card"],
       "contract": {"in": {"properties": {"who": {"additionalProperties": {"type": "string"}}}}}}]})")));
  return map;
}

/// Its id is also its place in time. An `out` of "!" is an error, and "" is not recorded.
inline trace::Span call(trace::SpanId id, trace::SpanId parent, std::string name,
                        const std::string& in = "", const std::string& out = "") {
  constexpr std::int64_t second = 1'000'000'000;
  const std::int64_t start = static_cast<std::int64_t>(id) * second;
  trace::Span span{{1, 1}, id, parent, start, start + second / 2, out == "!"};
  span.name = std::move(name);
  if (!in.empty()) span.in.text = in;
  if (!out.empty() && !span.error) span.out.text = out;
  return span;
}

inline trace::Span as_tool(trace::Span span, std::string tool) {
  span.role = trace::Role::tool;
  span.callee = std::move(tool);
  return span;
}

inline trace::Span failing_with(trace::Span span, std::string type, std::string message = {}) {
  span.error = true;
  span.error_type = std::move(type);
  span.message = std::move(message);
  return span;
}

inline std::vector<box::CheckedSpan> checked(const std::vector<trace::Span>& spans) {
  box::Matcher matcher(small_map());
  return box::check_spans(trace::by_trace(spans).at(0), matcher);
}

inline box::Run blamed(const std::vector<trace::Span>& spans, bool failed = false) {
  return box::blame({1, 1}, checked(spans), failed);
}

}  // namespace babelci::test
