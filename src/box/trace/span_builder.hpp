#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"
#include "box/trace/conventions.hpp"
#include "box/trace/span.hpp"

namespace babelci::trace {

/// What a command needs of a span's attributes, beyond what the conventions give.
struct Wanted {
  std::vector<std::string> attributes{};
  bool tool_definitions = false;
};

/// Fills a span from its attributes and events, in any order and from any container. Where several
/// conventions record one thing, the preferred one wins.
class SpanBuilder {
 public:
  explicit SpanBuilder(const Wanted& wanted) : wanted_(&wanted) {}

  /// Whether the attribute's value is worth reading.
  bool wants(std::string_view key) const;
  void take(std::string_view key, json::Value value);
  void take_event(std::string_view name, const json::Object& attributes);
  /// Gives the span, and is then ready for another.
  Span finish();

  Span span;

 private:
  /// The values under the best row so far: one, or the parts of a spread list.
  struct Choice {
    const Convention* row = nullptr;
    std::vector<json::Member> parts{};
    bool is_plain_text = false;

    void offer(const Convention& offered, std::string_view key, json::Value value);
    json::Value take();
    void record(Recorded& recorded);
  };

  bool is_asked_for(std::string_view key) const;
  void use(const Convention& row, std::string_view key, json::Value value);
  void name_callee();

  const Wanted* wanted_;
  Choice in_;
  Choice out_;
  Choice tools_;
  Choice tool_name_;
  Choice agent_name_;
  Choice entity_name_;
  json::Array input_events_;
  json::Array output_events_;
};

/// Gives the spans of a resource its service, its subjects and the attributes that they lack.
Status share_resource(const Span& resource, std::span<Span> spans);

/// A string as it is, and any other value as JSON.
std::string as_text(const json::Value& value);

}  // namespace babelci::trace
