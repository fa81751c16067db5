#include "box/blame/survey.hpp"

#include <algorithm>
#include <unordered_map>

namespace babelci::box {

std::size_t Survey::place_of(Selector selector) {
  const std::string agent = selector.attribute.empty() ? "" : selector.name;
  const auto [place, is_new] = places_.try_emplace({selector.glob, agent}, candidates.size());
  if (is_new) candidates.push_back({std::move(selector)});
  return place->second;
}

void Survey::add_run(std::vector<const trace::Span*> spans, const std::string& title) {
  std::stable_sort(spans.begin(), spans.end(),
                   [](const auto* a, const auto* b) { return a->start < b->start; });
  const auto root = std::find_if(spans.begin(), spans.end(),
                                 [&](const auto* span) { return span->name == title; });
  std::set<std::size_t>& crossed =
      scenarios[root != spans.end() ? selector_for(**root).name : title];
  std::unordered_map<trace::SpanId, std::string_view> services;
  for (const trace::Span* const span : spans) services.emplace(span->id, span->service);
  for (const trace::Span* const span : spans) {
    if (definitions_read_.insert(span->tool_definitions).second)
      learn_tools(span->tool_definitions, tools);
    Selector selector = selector_for(*span);
    if (selector.glob.find_first_not_of('*') == std::string::npos) continue;
    const std::size_t place = place_of(std::move(selector));
    crossed.insert(place);
    Candidate& candidate = candidates[place];
    if (candidate.spans.empty()) candidate.service = span->service;
    if (span->role == trace::Role::tool) candidate.tool = span->callee;
    records_arguments |= span->in.text && (span->callee_key == "gen_ai.tool.name" ||
                                           span->callee_key == "ai.toolCall.name");
    candidate.role = std::max(candidate.role, span->role);
    candidate.is_root |= span->parent == 0;
    const auto above = services.find(span->parent);
    candidate.is_entry |= above == services.end() || above->second != span->service;
    candidate.has_values |= span->in.text || span->out.text;
    candidate.spans.push_back(span);
  }
}

void Survey::add_idle_tools() {
  for (const auto& entry : tools) {
    const trace::Span call{.role = trace::Role::tool, .callee = entry.first};
    const std::size_t place = place_of(selector_for(call));
    Candidate& candidate = candidates[place];
    if (!candidate.spans.empty()) continue;
    candidate.role = trace::Role::tool;
    candidate.tool = entry.first;
    scenarios.begin()->second.insert(place);
  }
}

}  // namespace babelci::box
