#include <algorithm>

#include "core/json/reader.hpp"
#include "core/text/text.hpp"
#include "guard/commands/commands.hpp"
#include "guard/rules/entries.hpp"
#include "guard/store/attempt.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::app {
namespace {

constexpr Parameter evidence_parameters[] = {
    {"ID", "An id from the rulebook's evidence", {}, Parameter::Count::required}};

std::string first_difference(const FileDigests& before, const FileDigests& after) {
  const auto [old, fresh] = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
  if (old == before.end()) return fresh->first;
  return fresh == after.end() ? old->first : std::min(old->first, fresh->first);
}

Result<Exit> run_evidence(const Arguments& arguments, os::Console& console) {
  ProjectGuard guarded = TRY(ProjectGuard::here());
  const std::vector<guard::Evidence>& all = TRY(guarded.authorized())->evidence;
  const guard::Evidence* const evidence = guard::find_id(all, arguments["ID"]);
  const std::string id = text::excerpt(arguments["ID"]);
  const guard::Evidence* const on_disk =
      guard::find_id(guarded.contract().evidence, arguments["ID"]);
  if (on_disk != nullptr &&
      (evidence == nullptr || evidence->definition() != on_disk->definition())) {
    return Error{
        text::format("evidence {} is new or has changed since the rulebook was authorized", id),
        "The owner reads it and runs `babelci guard authorize`."};
  }
  if (evidence == nullptr) {
    return Error{text::format("the rulebook has no evidence \"{}\"", id),
                 all.empty() ? "The owner defines it under \"evidence\" in .babel/intent.json."
                             : json::suggestion(arguments["ID"], guard::ids_of(all))};
  }
  // The result speaks for the files as they were when the command started.
  const FileDigests before = TRY(watched_files(evidence->watch, guarded.surroundings()));
  const Result<Attended> ran = run_attended(evidence->run, guarded.project().root);
  const bool passed = ran && ran->ending.succeeded() && !ran->interrupted;
  TRY(TRY(Journal::write(guarded.memory()))
          .record(guard::entry::evidence({evidence->id, passed, evidence->definition(),
                                          digest_of(before), guarded.situation().worktree})));
  const os::Ending ending = TRY(ran).ending;
  if (!passed) {
    console.out(text::format("Evidence {} {} ({} {}).\n", id, console.style().bad("failed"),
                             ending.kind == os::Ending::Kind::exited ? "exit" : "signal",
                             ending.code));
    return Exit::fail;
  }
  const FileDigests after = TRY(watched_files(evidence->watch, guarded.surroundings()));
  if (after != before) {
    console.out(text::format(
        "Evidence {} passed, but is {}: {} changed while it ran.\n"
        "Run it again. If it writes that file itself, the owner narrows its \"watch\".\n",
        id, console.style().caution("stale"), text::excerpt(first_difference(before, after))));
    return Exit::review;
  }
  console.out(text::format("Evidence {} {}, watching {}.\n", id, console.style().good("passed"),
                           text::count(before.size(), "file")));
  return Exit::pass;
}

}  // namespace

constinit const Command guard_evidence_command{
    "guard evidence",
    "Run one of the owner's checks, and record the result",
    "Runs the rulebook's command from the project's root. The result counts until a watched file "
    "changes or it grows too old. Nothing else counts as evidence.\n"
    "Exit 0 if it passed, 1 if it failed, and 3 if a watched file changed while it ran.",
    evidence_parameters,
    "babelci guard evidence tests",
    run_evidence};

}  // namespace babelci::app
