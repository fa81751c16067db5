// `box keep` and `box forget`, the two commands that change the run store.

#include "box/commands/commands.hpp"
#include "box/commands/inputs.hpp"
#include "box/store/runs.hpp"
#include "core/command/output.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

constexpr Parameter keep_parameters[] = {
    traces_operand,
    {"--tier", "Where the runs happened", "TIER", Parameter::Count::required, "dev|preprod|prod"},
    map_option,
    failed_flag,
    json_flag};

constexpr Parameter forget_parameters[] = {
    {"--subject", "The person's enduser.id or user.id", "ID", Parameter::Count::required},
    json_flag};

Result<std::vector<IncomingRun>> checked_runs(const Traces& traces, const box::Map& map,
                                              bool failed) {
  box::Matcher matcher(map);
  std::vector<IncomingRun> runs;
  bool crossed = false;
  for (const std::vector<const trace::Span*>& spans : trace::by_trace(traces.spans)) {
    IncomingRun run{spans[0]->trace, box::check_spans(spans, matcher), {}, failed};
    for (const trace::Span* const span : spans) {
      run.subjects.insert(span->subjects.begin(), span->subjects.end());
    }
    for (const box::CheckedSpan& span : run.spans) crossed |= !span.box.empty();
    runs.push_back(std::move(run));
  }
  if (!crossed) return nothing_crossed(traces);
  return runs;
}

std::string keep_text(const KeepSummary& kept, const box::Tier& tier, std::size_t expired) {
  std::string out = text::format("Kept {} in {}{}: {} counted, {} with values.\n",
                                 text::count(kept.new_runs, "new run"), tier.name,
                                 tier.days != 0 ? text::format(" for {} days", tier.days) : "",
                                 text::count(kept.new_calls, "call"), kept.with_values);
  const auto add = [&](std::size_t runs, std::string_view what) {
    if (runs > 0) out += text::format("  {} {}.\n", text::count(runs, "run"), what);
  };
  add(kept.known_runs, "kept earlier, and now brought up to date");
  add(kept.forgotten_runs, "left out, at a forgotten person's request");
  add(expired, "expired");
  add(kept.failing_runs, "failed: see `babelci box report --out report.html`");
  return out;
}

Result<Exit> keep(const Arguments& arguments, os::Console& console) {
  const box::Tier& tier = box::tier_named(arguments["--tier"]);
  const box::Map map = TRY(load_map(arguments)).map;
  const Traces traces =
      TRY(load_traces(arguments.values("TRACE"), box::attributes_wanted(map), console));
  auto runs = TRY(checked_runs(traces, map, arguments.has(failed_flag.key())));
  const os::Project project = TRY(os::project_or_here());
  TRY(project.state_folder());
  RunStore store = TRY(RunStore::open(project.file(run_store_name)));
  const std::size_t expired = TRY(store.expire(os::now_seconds()));
  const KeepSummary kept = TRY(store.keep(std::move(runs), tier, os::now_seconds()));
  const auto as_json = [&] {
    return json::Object{{"schema", "babel-keep/0.1"},
                        {"tier", tier.name},
                        {"new_runs", kept.new_runs},
                        {"known_runs", kept.known_runs},
                        {"forgotten_runs", kept.forgotten_runs},
                        {"failing_runs", kept.failing_runs},
                        {"expired_runs", expired},
                        {"crossings", kept.new_calls},
                        {"with_values", kept.with_values},
                        {"unread", traces.unread}};
  };
  TRY(show({[&](const report::Style&) { return keep_text(kept, tier, expired); }, as_json},
           arguments, console));
  return Exit::pass;
}

Result<Exit> forget(const Arguments& arguments, os::Console& console) {
  const std::string path = TRY(os::require_project()).file(run_store_name);
  std::size_t deleted = 0;
  bool knows_subjects = false;
  if (os::exists(path)) {
    RunStore store = TRY(RunStore::open(path));
    TRY(store.expire(os::now_seconds()));
    knows_subjects = TRY(store.knows_subjects());
    deleted = TRY(store.forget(arguments["--subject"]));
  }
  const auto as_text = [&](const report::Style&) {
    if (deleted == 0) {
      return text::format("Forgot nothing: no run in {} has that subject.\n  {}\n",
                          text::printable(path),
                          knows_subjects ? "Give the id exactly as the spans have it."
                                         : "No kept run names a person. Record one as enduser.id "
                                           "or user.id, and keep the runs again.");
    }
    return text::format("Forgot {}. Trace files and reports are yours to delete.\n",
                        text::count(deleted, "run"));
  };
  const auto as_json = [&] {
    return json::Object{{"schema", "babel-forget/0.1"}, {"runs", deleted}};
  };
  TRY(show({as_text, as_json}, arguments, console));
  return Exit::pass;
}

}  // namespace

constinit const Command box_keep_command{
    "box keep",
    "Store traced runs, outside git",
    "Checks and counts every call, and stores the runs in .babel/state/runs.db. Dev and preprod "
    "keep every value; prod keeps those of breaks, and of 1 in 100 other calls. Personal fields "
    "are "
    "kept only as their shape. Preprod runs expire after 14 days and prod runs after 30; counts "
    "stay.\n"
    "Exits 0 once the runs are stored, whether or not they failed.\n"
    "Age counts from when a run was first kept, and runs expire whenever a command opens the "
    "store.",
    keep_parameters,
    "babelci box keep traces/*.jsonl --tier prod",
    keep};

constinit const Command box_forget_command{
    "box forget",
    "Delete one person's kept runs",
    "Deletes from every tier each run in which a span has this enduser.id or user.id, and rewrites "
    "the "
    "database so that none of their bytes remain. Those runs cannot be kept again. Counts stay.",
    forget_parameters,
    "babelci box forget --subject user-4711",
    forget};

}  // namespace babelci::app
