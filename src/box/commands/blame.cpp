#include <algorithm>

#include "box/commands/commands.hpp"
#include "box/commands/inputs.hpp"
#include "box/report/blame.hpp"
#include "core/command/output.hpp"

namespace babelci::app {
namespace {

constexpr Parameter blame_parameters[] = {traces_operand,
                                          map_option,
                                          failed_flag,
                                          strict_flag,
                                          {"-v,--verbose", "Draw every run and every call"},
                                          json_flag,
                                          format_option,
                                          report_option};

Result<Exit> run_blame(const Arguments& arguments, os::Console& console) {
  const box::Map map = TRY(load_map(arguments)).map;
  const Traces traces =
      TRY(load_traces(arguments.values("TRACE"), box::attributes_wanted(map), console));
  const std::vector<box::Run> runs = blame_all(traces, map, arguments.has(failed_flag.key()));
  const bool failing = std::any_of(runs.begin(), runs.end(), [](const box::Run& run) {
    return run.outcome != box::RunVerdict::held;
  });
  const bool crossed =
      std::any_of(runs.begin(), runs.end(), [](const box::Run& run) { return !run.calls.empty(); });
  if (!failing && !crossed) return nothing_crossed(traces);

  const report::BlameResult result{map, runs, traces.unread};
  const auto detail =
      arguments.has("--verbose") ? report::BlameDetail::everything : report::BlameDetail::brief;
  TRY(show(
      {[&](const report::Style& style) { return report::blame_text(result, detail, style); },
       [&] { return report::blame_json(result); }, [&] { return report::blame_sections(result); }},
      arguments, console));
  if (failing) return Exit::fail;
  if (!traces.unread.empty()) return Exit::could_not_check;
  const bool in_doubt = std::any_of(runs.begin(), runs.end(), [](const box::Run& run) {
    return run.unchecked > 0 || (run.checked == 0 && !run.calls.empty()) || !run.notes.empty();
  });
  return in_doubt && arguments.has(strict_flag.key()) ? Exit::review : Exit::pass;
}

}  // namespace

constinit const Command box_blame_command{
    "box blame",
    "Name the one box that broke in each traced run",
    "Checks every call to a box against its contract, and blames the deepest call that broke and "
    "was not made good by a retry. Bad input is the caller's break.\n"
    "Exits 0 when no run has a break, and 1 when a box is blamed, the blame is outside, or a run "
    "failed "
    "with no box broken. A value that was not recorded is counted as unchecked. With --strict, "
    "that, a note on a run, or a run in which no value was checked exits 3.\n"
    "Traces in which no span fits a box exit 2. Without -v, it draws 10 runs and 40 calls a run at "
    "most, breaks first. A call is marked ✓ if it passed, · if it has no contract and no error, ? "
    "if a value is unchecked, ✗ if it broke, ! if it was given bad input, ↻ if it was recovered, "
    "and ‖ if it paused or ended in an expected error.",
    blame_parameters,
    "babelci box blame trace.json\n"
    "babelci box blame web.jsonl worker.jsonl --failed --json",
    run_blame};

}  // namespace babelci::app
