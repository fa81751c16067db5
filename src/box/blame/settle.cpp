#include "box/blame/settle.hpp"

#include <map>
#include <set>
#include <unordered_map>

#include "box/blame/blame.hpp"
#include "box/blame/errors.hpp"
#include "core/base/try.hpp"
#include "core/text/format.hpp"

namespace babelci::box {
namespace {

struct Loosening {
  std::set<std::string> errors;
  std::set<std::string_view> edges;  ///< Whose schema must go.
};

void find_loosenings(const std::vector<const trace::Span*>& spans, Matcher& matcher,
                     std::map<std::string, Loosening>& by_box,
                     std::set<std::string>& failed_tools) {
  const Run run = blame({}, check_spans(spans, matcher), false);
  std::unordered_multimap<trace::SpanId, const trace::Span*> failed;
  for (const trace::Span* const span : spans) {
    if (span->error) failed.emplace(span->id, span);
  }
  for (const Break& each : run.breaks) {
    if (each.recovered) continue;
    const CheckedSpan& span = run.calls[each.seen_at].span;
    // An agent answers politely after its tool has failed, so that run may not have been good.
    if (span.is_tool && span.error) {
      failed_tools.insert(span.box);
      continue;
    }
    Loosening& loosening = by_box[span.box];
    if (span.in.is_violated()) loosening.edges.insert("in");
    if (span.out.is_violated() && !span.error) loosening.edges.insert("out");
    const auto [first, last] = failed.equal_range(span.id);
    for (auto copy = first; copy != last; ++copy)
      loosening.errors.insert(glob_for_error(*copy->second));
  }
}

}  // namespace

Status settle(Draft& draft, const std::vector<std::vector<const trace::Span*>>& good_runs) {
  const Map map = TRY(read_map(draft.map));
  Matcher matcher(map);
  std::map<std::string, Loosening> by_box;
  for (const std::vector<const trace::Span*>& spans : good_runs)
    find_loosenings(spans, matcher, by_box, draft.failed_tools);
  for (json::Value& entry : *draft.map.object()->find("boxes")->array()) {
    const auto found = by_box.find(std::string(entry["id"].text()));
    if (found == by_box.end()) continue;
    const Loosening& loosening = found->second;
    json::Object& contract = *entry.object()->find("contract")->object();
    const bool had_contract = !contract.empty();
    for (const std::string_view edge : loosening.edges) contract.erase(edge);
    if (had_contract && contract.empty()) --draft.boxes_with_contracts;
    if (loosening.errors.empty()) continue;
    entry.object()->append("expected_errors",
                           json::Array(loosening.errors.begin(), loosening.errors.end()));
    for (const std::string& glob : loosening.errors)
      draft.expected_errors.push_back(text::format("{}: {}", found->first, glob));
  }
  return {};
}

}  // namespace babelci::box
