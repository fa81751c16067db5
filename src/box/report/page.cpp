#include "box/report/page.hpp"

#include "box/report/blame.hpp"
#include "core/base/embedded.hpp"
#include "core/crypto/base64.hpp"
#include "core/crypto/sha256.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::report {
namespace {

using box::Break;
using box::Run;

constexpr std::size_t most_calls = 2000;
constexpr std::size_t longest_page_value = 4000;
constexpr std::size_t longest_broken_value = 64'000;

double milliseconds(std::int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e6; }

json::Value edge_data(const box::Edge& edge, std::string_view side) {
  const std::string_view value =
      utf8::prefix(edge.value, edge.is_violated() ? longest_broken_value : longest_page_value);
  json::Object data{{"state", name_of(edge.state)}, {"value", value}};
  if (value.size() < edge.value.size()) data.append("cut", true);
  if (edge.violation) {
    data.append("pointer", edge.violation->pointer);
    data.append("problem", describe(side, *edge.violation));
  }
  return data;
}

std::vector<std::string_view> call_states(const Run& run) {
  std::vector<std::string_view> states;
  states.reserve(run.calls.size());
  for (const box::Call& call : run.calls) {
    const box::CheckedSpan& span = call.span;
    const bool checked =
        span.in.state == box::EdgeState::held || span.out.state == box::EdgeState::held;
    states.emplace_back(span.in.is_unchecked() || span.out.is_unchecked() ? "unchecked"
                        : checked                                         ? "held"
                                                                          : "open");
  }
  for (const Break& each : run.breaks) {
    states[each.seen_at] = each.recovered                      ? "recovered"
                           : each.cause == Break::Cause::input ? "refused"
                                                               : "broke";
    if (!each.recovered && each.by != box::nobody) states[each.by] = "broke";
  }
  return states;
}

json::Array calls_data(const Run& run) {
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
                      {"name", utf8::prefix(span.name, longest_page_value)},
                      {"service", span.service},
                      {"at", milliseconds(span.start - run.start)},
                      {"took", milliseconds(span.end - span.start)},
                      {"state", states[index]},
                      {"in", edge_data(span.in, "in")},
                      {"out", edge_data(span.out, "out")}};
    if (span.error) data.append("error", utf8::prefix(span.message, longest_page_value));
    if (&call == run.blamed_call()) data.append("blamed", true);
    if (run.blamed && run.blamed_break()->seen_at == index) data.append("evidence", true);
    calls.emplace_back(std::move(data));
  }
  return calls;
}

json::Value run_data(const box::KeptRun& kept) {
  const Run& run = kept.run;
  json::Object data{
      {"trace", trace::hex(run.trace)},
      {"tier", kept.tier},
      {"title", utf8::prefix(run.title, 200)},
      {"start", run.start / 1'000'000},
      {"took", milliseconds(run.end - run.start)},
      {"outcome", name_of(run.outcome)},
      {"headline", blame_headline(run)},
      {"because", utf8::prefix(run.blamed ? describe(run, *run.blamed_break()) : "", 400)},
      {"crossings", run.calls.size()},
      {"unchecked", run.unchecked},
      {"notes", run.notes}};
  if (run.outcome == box::RunVerdict::contract_too_loose) {
    json::Array loose;
    for (const box::LooseEdge& edge : loose_edges(run)) {
      loose.emplace_back(text::format("{}: {} {}", edge.box, edge.side, looseness(edge.state)));
    }
    data.append("loose", std::move(loose));
    data.append("scenario", json::compact(draft_scenario(run)));
  }
  data.append("calls", calls_data(run));
  return data;
}

json::Value box_data(const box::Box& box, const box::CountsByBox& counts) {
  const auto schema = [](const box::Side& side) {
    return side.contract ? json::compact(side.contract->schema()) : "";
  };
  const auto found = counts.find(box.id);
  const box::Counts total = found != counts.end() ? found->second : box::Counts();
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
                      {"calls", total.calls},
                      {"breaks", total.breaks},
                      {"badInputs", total.bad_inputs},
                      {"unchecked", total.unchecked}};
}

json::Value page_data(const box::Map& map, const BoxPage& page) {
  json::Array runs;
  for (const box::KeptRun& kept : page.runs) runs.push_back(run_data(kept));
  json::Array boxes;
  for (const box::Box& box : map.boxes) boxes.push_back(box_data(box, page.counts));
  json::Array scenarios;
  for (const box::Scenario& each : map.scenarios) {
    scenarios.emplace_back(json::Object{
        {"id", each.id}, {"goal", each.goal}, {"boxes", each.boxes}, {"run", each.run}});
  }
  json::Object data{{"totalRuns", page.total_runs}, {"unread", page.unread}};
  data.append("boxes", std::move(boxes));
  data.append("scenarios", std::move(scenarios));
  data.append("runs", std::move(runs));
  return data;
}

/// JSON that cannot end the element that holds it.
std::string inert(std::string_view json) {
  std::string safe;
  safe.reserve(json.size());
  for (const char c : json) {
    switch (c) {
      case '<': safe += "\\u003c"; break;
      case '>': safe += "\\u003e"; break;
      default: safe += c;
    }
  }
  return safe;
}

/// The modules as one script. Their names are unique, so dropping the import lines is enough.
std::string bundled_script() {
  std::string script;
  for (const char* const name : {"dom", "values", "sequence", "runs", "architecture", "main"}) {
    const std::string path = text::format("src/box/report/assets/{}.js", name);
    for (std::string_view line : text::split(embedded::file(path), '\n')) {
      if (line.starts_with("import ")) continue;
      if (line.starts_with("export ")) line.remove_prefix(line.find(' ') + 1);
      script.append(line.substr(0, line.find('\r'))).append("\n");
    }
  }
  return script;
}

std::string policy_source(std::string_view text) {
  const crypto::Digest digest = crypto::sha256(text);
  return text::format("'sha256-{}'",
                      crypto::base64_encode(std::string(digest.bytes.begin(), digest.bytes.end())));
}

}  // namespace

std::string box_page(const box::Map& map, const BoxPage& page) {
  const std::string script = bundled_script();
  std::string style(embedded::file("src/box/report/assets/page.css"));
  std::erase(style, '\r');
  return text::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src {}; style-src {}">
<title>Boxes · babelci</title>
<style>{}</style>
</head>
<body>
<noscript>This report needs JavaScript. It loads nothing from the network.</noscript>
<script type="application/json" id="data">{}</script>
<script type="module">{}</script>
</body>
</html>
)",
                      policy_source(script), policy_source(style), style,
                      inert(json::compact(page_data(map, page))), script);
}

}  // namespace babelci::report
