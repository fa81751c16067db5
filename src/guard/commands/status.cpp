// The commands that show the guard's state.

#include "core/command/output.hpp"
#include "core/text/text.hpp"
#include "guard/commands/commands.hpp"
#include "guard/report/standing.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::app {
namespace {

constexpr Parameter only_json[] = {json_flag};

Result<Exit> status(const Arguments& arguments, os::Console& console) {
  const guard::Standing standing = TRY(TRY(ProjectGuard::here()).standing());
  TRY(show({[&](const report::Style& style) { return report::standing_text(standing, style); },
            [&] { return report::standing_json(standing); }},
           arguments, console));
  return Exit::pass;
}

Result<Exit> complete(const Arguments& arguments, os::Console& console) {
  ProjectGuard guarded = TRY(ProjectGuard::here());
  if (guarded.contract().acceptance.empty()) {
    return Error{.message = "it has no criteria, so there is nothing to check",
                 .hint = "The owner lists them under \"acceptance\".",
                 .file = guarded.contracts().source.name};
  }
  guard::Standing standing = TRY(guard::standing_of(guarded.contract(), {}, guarded.situation()));
  standing.footing = guarded.contracts().footing;
  TRY(show({[&](const report::Style& style) { return report::completion_text(standing, style); },
            [&] { return report::completion_json(standing); }},
           arguments, console));
  return exit_for(standing.completion());
}

constexpr Parameter log_parameters[] = {{"-n,--last", "Show only the latest events", "COUNT"},
                                        json_flag};

Result<Exit> log(const Arguments& arguments, os::Console& console) {
  constexpr std::int64_t all = 1'000'000'000;
  const std::int64_t count = TRY(arguments.integer("--last", 1, all)).value_or(all);
  // Read whole before printing, so that a waiting pager does not lock writers out.
  const auto events =
      TRY(TRY(open_journal(os::Memory(TRY(os::require_known_project())))).events(count));
  TRY(show({[&](const report::Style& style) { return report::events_text(events, style); },
            [&] { return report::events_json(events); }},
           arguments, console));
  return Exit::pass;
}

Result<Exit> replay(const Arguments& arguments, os::Console& console) {
  const os::Memory memory(TRY(os::require_known_project()));
  const Journal::Replay result = TRY(TRY(open_journal(memory)).replay());
  const bool sound = result.problem.empty();
  const auto as_text = [&](const report::Style& style) {
    if (sound) {
      return text::format(
          "{}: the state follows from {} and {}.\nLatest hash: {}\n", style.good("PASS"),
          text::count(static_cast<std::size_t>(result.events), "event"),
          text::count(static_cast<std::size_t>(result.checkpoints), "checkpoint"), result.head);
    }
    return text::format(
        "{}: {} was edited or damaged: {}.\nRestore it from a backup. Or move it aside and run "
        "`babelci guard authorize`, which forgets what has run.\n",
        style.bad("FAIL"), text::printable(Journal::path_in(memory)), result.problem);
  };
  const auto as_json = [&] {
    return json::Value(json::Object{{"schema", "babel-guard-replay/0.1"},
                                    {"verdict", sound ? "PASS" : "FAIL"},
                                    {"events", result.events},
                                    {"checkpoints", result.checkpoints},
                                    {"head", result.head},
                                    {"problem", sound ? json::Value() : result.problem}});
  };
  TRY(show({as_text, as_json}, arguments, console));
  return sound ? Exit::pass : Exit::fail;
}

}  // namespace

constinit const Command guard_status_command{
    "guard status",
    "Show what is enforced, what is open and what has already run",
    "Lists unknown outcomes, MUSTs that no rule enforces, criteria, evidence and approvals. It "
    "exits 0 whatever they are: `guard complete` is the check.",
    only_json,
    "babelci guard status",
    status};

constinit const Command guard_complete_command{
    "guard complete",
    "Check that every criterion has fresh, passing evidence",
    "Exit 0 if so, and no outcome is unknown. Exit 1 if some evidence failed or the rulebook is "
    "not authorized, and otherwise 3.",
    only_json,
    "babelci guard complete",
    complete};

constinit const Command guard_log_command{"guard log",
                                          "List the journal's events",
                                          "The oldest comes first. Commands are shown redacted.",
                                          log_parameters,
                                          "babelci guard log --last 20",
                                          log};

constinit const Command guard_replay_command{
    "guard replay",
    "Check that the journal has not been edited",
    "Rebuilds the state from the events, and checks the hash chain, the checkpoints and the "
    "stored state against it. Exit 1 at the first difference.",
    only_json,
    "babelci guard replay",
    replay};

}  // namespace babelci::app
