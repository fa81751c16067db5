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

Status add_traces(const Arguments& arguments, const box::Map& map, report::BoxPage& page,
                  os::Console& console) {
  if (arguments.has("--tier")) {
    return Error{"--tier chooses among kept runs", "Drop it, or drop the trace files."};
  }
  const Traces traces =
      TRY(load_traces(arguments.values("TRACE"), box::attributes_wanted(map), console));
  page.unread = traces.unread;
  std::vector<box::Run> runs = blame_all(traces, map, arguments.has(failed_flag.key()));
  std::reverse(runs.begin(), runs.end());
  for (box::Run& run : runs) {
    for (const box::Call& call : run.calls) box::count(call.span, page.counts[call.span.box]);
    page.overview.add({{}, std::move(run)});
  }
  return {};
}

Status add_kept_runs(const Arguments& arguments, const std::string& path, report::BoxPage& page) {
  if (arguments.has(failed_flag.key())) {
    return Error{"--failed is for trace files", "Name them, or give it to `babelci box keep`."};
  }
  if (!os::exists(path)) return {};
  const std::string tier = arguments.value("--tier").value_or("");
  RunStore store = TRY(RunStore::open(path));
  TRY(store.expire(os::now_seconds()));
  page.counts = TRY(store.counts(tier));
  return store.survey(tier, page.overview);
}

Result<Exit> run_report(const Arguments& arguments, os::Console& console) {
  const auto limit =
      static_cast<std::size_t>(TRY(arguments.integer("--limit", 1, 100'000)).value_or(200));
  const LoadedMap loaded = TRY(load_map(arguments));
  const std::string store = TRY(os::project_or_here()).file(run_store_name);
  const std::string& path = arguments["--out"];
  TRY(refuse_to_replace(path, arguments.values("TRACE")));
  TRY(refuse_to_replace(path, {loaded.source.name, store}));

  report::BoxPage page{box::Overview(limit)};
  TRY(arguments.has("TRACE") ? add_traces(arguments, loaded.map, page, console)
                             : add_kept_runs(arguments, store, page));
  const std::string html = report::box_page(loaded.map, page);
  if (path == "-") {
    console.out(html);
    return Exit::pass;
  }
  TRY(os::write_atomically(path, html));
  const std::size_t runs = page.overview.runs;
  console.out(text::format("Wrote {}: {}{}, {}.\n", text::printable(path),
                           runs > limit ? text::format("{} of ", limit) : "",
                           text::count(runs, "run"),
                           text::count(loaded.map.boxes.size(), "box", "boxes")));
  if (runs == 0) console.out("To add runs, name a trace, or use `babelci box keep`.\n");
  return Exit::pass;
}

}  // namespace

constinit const Command box_report_command{
    "box report",
    "Write one HTML page of the runs and the architecture",
    "The page lists the kept runs, newest first, draws each as a sequence diagram with the blamed "
    "call marked, ranks the boxes by blame, and maps the scenarios onto the boxes. It is one file, "
    "and loads nothing. It "
    "holds "
    "the recorded values, with personal fields as their shape.\n"
    "The counts cover all runs. Within --limit, it prefers a failure for each blamed box, and then "
    "other failures. It draws 2,000 calls a run at most. A value over 256 KB loses its middle, and "
    "so do values down to 4 KB when the page would pass 24 MB. The filter matches a run's outcome, "
    "name, blamed box and owner.",
    report_parameters,
    "babelci box report --out report.html\n"
    "babelci box report run.jsonl --out run.html",
    run_report};

}  // namespace babelci::app
