#include <algorithm>

#include "box/commands/commands.hpp"
#include "box/commands/inputs.hpp"
#include "box/report/page.hpp"
#include "box/store/runs.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

constexpr Parameter report_parameters[] = {
    {"TRACE", "Show these traces in place of the kept runs", {}, Parameter::Count::any},
    {"--out", "Where to write the page; - prints it", "FILE", Parameter::Count::required},
    {"--tier", "Show only this tier's kept runs", "TIER", Parameter::Count::optional,
     "dev|preprod|prod"},
    {"--limit", "The most runs to show (default: 200)", "N"},
    map_option,
    failed_flag};

void sort_newest_first(std::vector<box::KeptRun>& runs) {
  std::stable_sort(runs.begin(), runs.end(), [](const box::KeptRun& a, const box::KeptRun& b) {
    return a.run.start > b.run.start;
  });
}

Result<report::BoxPage> from_traces(const Arguments& arguments, const box::Map& map,
                                    std::size_t limit, os::Console& console) {
  if (arguments.has("--tier")) {
    return Error{"--tier chooses among kept runs", "Drop it, or drop the trace files."};
  }
  const Traces traces = TRY(load_traces(arguments.values("TRACE"), console));
  report::BoxPage page{.runs = {}, .unread = traces.unread};
  for (box::Run& run : blame_all(traces, map, arguments.has(failed_flag.key()))) {
    for (const box::Call& call : run.calls) box::count(call.span, page.counts[call.span.box]);
    page.runs.push_back({{}, std::move(run)});
  }
  page.total_runs = page.runs.size();
  sort_newest_first(page.runs);
  // As with kept runs, up to half of the places go to failures.
  std::vector<box::KeptRun> chosen;
  std::vector<box::KeptRun> others;
  for (box::KeptRun& kept : page.runs) {
    const bool first = kept.run.outcome != box::RunVerdict::held && chosen.size() < limit / 2;
    if (first) {
      chosen.push_back(std::move(kept));
    } else {
      others.push_back(std::move(kept));
    }
  }
  for (box::KeptRun& kept : others) {
    if (chosen.size() < limit) chosen.push_back(std::move(kept));
  }
  page.runs = std::move(chosen);
  return page;
}

Result<report::BoxPage> from_store(const Arguments& arguments, std::size_t limit) {
  if (arguments.has(failed_flag.key())) {
    return Error{"--failed is for trace files", "Name them, or give it to `babelci box keep`."};
  }
  const std::string path = TRY(os::project_or_here()).file(run_store_name);
  if (!os::exists(path)) return report::BoxPage();
  const std::string tier = arguments.value("--tier").value_or("");
  RunStore store = TRY(RunStore::open(path));
  TRY(store.expire(os::now_seconds()));
  report::BoxPage page{TRY(store.newest(tier, limit))};
  page.counts = TRY(store.counts(tier));
  const std::vector<TierSize> sizes = TRY(store.sizes());
  for (const TierSize& size : sizes) {
    if (tier.empty() || size.tier == tier) page.total_runs += size.runs;
  }
  return page;
}

Result<Exit> run_report(const Arguments& arguments, os::Console& console) {
  const auto limit =
      static_cast<std::size_t>(TRY(arguments.integer("--limit", 1, 100'000)).value_or(200));
  const box::Map map = TRY(load_map(arguments)).map;
  report::BoxPage page = TRY(arguments.has("TRACE") ? from_traces(arguments, map, limit, console)
                                                    : from_store(arguments, limit));
  sort_newest_first(page.runs);
  const std::string html = report::box_page(map, page);
  const std::string& path = arguments["--out"];
  if (path == "-") {
    console.out(html);
    return Exit::pass;
  }
  TRY(os::write_atomically(path, html));
  const bool partial = page.total_runs > page.runs.size();
  console.out(text::format("Wrote {}: {}{}, {}.\n", text::printable(path),
                           partial ? text::format("{} of ", page.runs.size()) : "",
                           text::count(page.total_runs, "run"),
                           text::count(map.boxes.size(), "box", "boxes")));
  if (page.runs.empty()) console.out("To add runs, name a trace, or use `babelci box keep`.\n");
  return Exit::pass;
}

}  // namespace

constinit const Command box_report_command{
    "box report",
    "Write one HTML page of the runs and the architecture",
    "The page lists the kept runs, newest first, draws each as a sequence diagram with the blamed "
    "call marked, and maps the scenarios onto the boxes. It is one file, and loads nothing. It "
    "holds "
    "the recorded values, with personal fields as their shape.",
    report_parameters,
    "babelci box report --out report.html\n"
    "babelci box report run.jsonl --out run.html",
    run_report};

}  // namespace babelci::app
