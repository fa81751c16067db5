#include <unordered_map>
#include <unordered_set>

#include "box/blame/shorten.hpp"
#include "box/report/page.hpp"
#include "box/report/tree.hpp"
#include "core/text/text.hpp"

namespace babelci::report {
namespace {

using box::Break;
using box::Run;

constexpr std::size_t most_calls = 2000;
constexpr std::size_t longest_name = 400;
constexpr std::size_t longest_error = 16'000;

/// The page's values and contracts, each once. Agents repeat long prompts from call to call.
class ValueTable {
 public:
  /// Finds how long a value may be, for all of them to fit on a page that opens quickly.
  explicit ValueTable(const std::vector<const box::KeptRun*>& runs) {
    constexpr std::size_t room = 24'000'000;
    constexpr std::size_t shortest_limit = 4000;
    std::unordered_set<std::string_view> values;
    for (const box::KeptRun* const kept : runs) {
      for (const box::Call& call : kept->run.calls)
        values.insert({call.span.in.value, call.span.out.value});
    }
    for (; limit_ > shortest_limit; limit_ /= 2) {
      std::size_t total = 0;
      for (const std::string_view value : values) total += std::min(value.size(), limit_);
      if (total <= room) break;
    }
  }

  /// `text` must outlive the table.
  std::size_t place_of(const std::string& text, std::size_t limit = std::string::npos) {
    const auto [entry, is_new] = places_.try_emplace(text, Entry{texts.size(), 0});
    if (is_new) texts.emplace_back();
    Entry& known = entry->second;
    if (known.limit < std::min(limit, text.size())) {
      known.limit = limit;
      texts[known.place] = box::shorten_json(text, limit);
    }
    return known.place;
  }

  std::size_t limit_for(const box::Edge& edge) const {
    constexpr std::size_t least_for_a_break = 64'000;
    return edge.is_violated() ? std::max(limit_, least_for_a_break) : limit_;
  }

  json::Array texts;

 private:
  struct Entry {
    std::size_t place;
    std::size_t limit;
  };

  std::size_t limit_ = 256'000;
  std::unordered_map<std::string_view, Entry> places_;
};

double milliseconds(std::int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e6; }

json::Value edge_data(const box::Edge& edge, std::string_view side, ValueTable& values) {
  constexpr std::string_view absences[] = {"not-recorded", "redacted", "not-kept", "not-found"};
  json::Object data{{"state", name_of(edge.state)}};
  if (edge.value.empty()) {
    data.append("absence", absences[static_cast<std::size_t>(edge.absence)]);
  } else {
    data.append("value", values.place_of(edge.value, values.limit_for(edge)));
    if (edge.value.size() > values.limit_for(edge)) data.append("cut", true);
  }
  if (edge.contract) data.append("contract", values.place_of(*edge.contract));
  if (edge.violation) {
    data.append("pointer", edge.violation->pointer);
    data.append("problem", describe(side, *edge.violation));
  }
  return data;
}

std::string_view unbroken_state(const box::CheckedSpan& span) {
  if (span.excuse == box::Excuse::pause) return "paused";
  if (span.excuse == box::Excuse::expected_error) return "expected";
  if (span.in.is_unchecked() || span.out.is_unchecked()) return "unchecked";
  return span.in.is_checked() || span.out.is_checked() ? "passed" : "open";
}

std::vector<std::string_view> call_states(const Run& run) {
  std::vector<std::string_view> states;
  states.reserve(run.calls.size());
  for (const box::Call& call : run.calls) states.push_back(unbroken_state(call.span));
  for (const Break& each : run.breaks) {
    if (each.recovered) {
      states[each.seen_at] = "recovered";
      continue;
    }
    if (each.cause == Break::Cause::input) states[each.seen_at] = "refused";
    if (each.by != box::nobody) states[each.by] = "broke";
  }
  return states;
}

json::Array calls_data(const Run& run, ValueTable& values) {
  const std::vector<bool> shown = calls_worth_showing(run, most_calls, most_calls);
  const std::vector<std::string_view> states = call_states(run);
  json::Array calls;
  for (std::size_t index = 0; index < run.calls.size(); ++index) {
    if (!shown[index]) continue;
    const box::Call& call = run.calls[index];
    const box::CheckedSpan& span = call.span;
    json::Object data{{"id", trace::hex(span.id)},
                      {"box", span.box},
                      {"from", call.caller != box::nobody ? run.calls[call.caller].span.box : ""},
                      {"depth", call.depth},
                      {"name", box::shorten_text(span.name, longest_name)},
                      {"title", box::shorten_text(span.title(), longest_name)},
                      {"service", span.service},
                      {"at", milliseconds(span.start - run.start)},
                      {"took", milliseconds(span.end - span.start)},
                      {"state", states[index]},
                      {"in", edge_data(span.in, "in", values)},
                      {"out", edge_data(span.out, "out", values)}};
    if (span.error || span.excuse != box::Excuse::none)
      data.append("error", box::shorten_text(span.message, longest_error));
    if (!span.stack.empty()) data.append("stack", span.stack);
    if (&call == run.blamed_call()) data.append("blamed", true);
    if (run.blamed && run.blamed_break()->seen_at == index) data.append("evidence", true);
    calls.emplace_back(std::move(data));
  }
  return calls;
}

json::Value run_data(const box::KeptRun& kept, ValueTable& values) {
  const Run& run = kept.run;
  json::Object data{{"trace", trace::hex(run.trace)},
                    {"tier", kept.tier},
                    {"title", box::shorten_text(run.title, longest_name)},
                    {"start", run.start / 1'000'000},
                    {"took", milliseconds(run.end - run.start)},
                    {"outcome", name_of(run.outcome)},
                    {"headline", blame_headline(run)},
                    {"because", run.blamed ? first_line(describe(run, *run.blamed_break())) : ""},
                    {"crossings", run.calls.size()},
                    {"checked", run.checked},
                    {"unchecked", run.unchecked},
                    {"notes", run.notes}};
  if (run.outcome == box::RunVerdict::contract_too_loose) {
    json::Array loose;
    for (const box::LooseEdge& edge : loose_edges(run)) {
      loose.emplace_back(text::format("{}: {} {}", edge.box, edge.side, looseness(edge.state)));
    }
    if (run.root_failed) data.append("error", box::shorten_text(run.root_error, longest_error));
    if (!run.root_stack.empty()) data.append("stack", run.root_stack);
    data.append("loose", std::move(loose));
    data.append("scenario", json::compact(draft_scenario(run)));
  }
  if (const box::Call* const blamed = run.blamed_call()) data.append("blamed", blamed->span.box);
  data.append("calls", calls_data(run, values));
  return data;
}

json::Value box_data(const box::Box& box, const BoxPage& page) {
  const auto schema = [](const box::Side& side) {
    return side.contract ? *side.contract->text() : "";
  };
  const auto blames = page.overview.blames.find(box.id);
  const auto found = page.counts.find(box.id);
  const box::Counts total = found != page.counts.end() ? found->second : box::Counts();
  return json::Object{{"id", box.id},
                      {"kind", box.kind},
                      {"owner", box.owner},
                      {"description", box.description},
                      {"span", box.span},
                      {"files", box.files},
                      {"personal", box.personal},
                      {"outside", box.outside},
                      {"in", schema(box.in)},
                      {"out", schema(box.out)},
                      {"blames", blames != page.overview.blames.end() ? blames->second : 0},
                      {"calls", total.calls},
                      {"breaks", total.breaks},
                      {"badInputs", total.bad_inputs},
                      {"unchecked", total.unchecked}};
}

json::Array links_data(const box::Overview& overview) {
  json::Array links;
  for (const box::Overview::Link& link : overview.links) {
    links.emplace_back(json::Object{
        {"from", link.from}, {"to", link.to}, {"calls", link.calls}, {"blames", link.blames}});
  }
  return links;
}

}  // namespace

json::Value page_data(const box::Map& map, const BoxPage& page) {
  const std::vector<const box::KeptRun*> chosen = page.overview.chosen();
  ValueTable values(chosen);
  json::Array runs;
  for (const box::KeptRun* const kept : chosen) runs.push_back(run_data(*kept, values));
  json::Array boxes;
  for (const box::Box& box : map.boxes) boxes.push_back(box_data(box, page));
  // A box that has left the map still has its runs.
  for (const auto& entry : page.overview.blames) {
    if (!map.find(entry.first))
      boxes.push_back(box_data({entry.first, "box", {}, "It is no longer in the map."}, page));
  }
  json::Array scenarios;
  for (const box::Scenario& each : map.scenarios) {
    scenarios.emplace_back(json::Object{
        {"id", each.id}, {"goal", each.goal}, {"boxes", each.boxes}, {"run", each.run}});
  }
  json::Object data{{"totalRuns", page.overview.runs},
                    {"failedRuns", page.overview.failed_runs},
                    {"unread", page.unread}};
  data.append("boxes", std::move(boxes));
  data.append("links", links_data(page.overview));
  data.append("scenarios", std::move(scenarios));
  data.append("runs", std::move(runs));
  data.append("values", std::move(values.texts));
  return data;
}

}  // namespace babelci::report
