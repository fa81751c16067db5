// The agent's edits that need no more than their arguments and a file's digest.

#include "core/os/path.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/editing.hpp"
#include "handoff/store/artifact.hpp"

namespace babelci::app {
namespace {

using author::Draft;
using author::Edits;
constexpr auto required = Parameter::Count::required;

Result<Exit> run_decision(const Arguments& arguments, os::Console& console) {
  TRY(check_texts(arguments, {"TEXT", "--id", "--why", "--supersedes"}));
  return run_edit(arguments, console, [&](Draft& draft) {
    return Edits{add_decision(draft, {arguments["TEXT"], arguments.value("--id")},
                              arguments.value("--why"), arguments.value("--supersedes"))};
  });
}

Result<Exit> run_question(const Arguments& arguments, os::Console& console) {
  TRY(check_texts(arguments, {"TEXT", "--id"}));
  return run_edit(arguments, console, [&](Draft& draft) {
    return Edits{add_question(draft, {arguments["TEXT"], arguments.value("--id")},
                              arguments.has("--blocking"))};
  });
}

Result<Exit> run_resolve(const Arguments& arguments, os::Console& console) {
  TRY(check_texts(arguments, {"TEXT", "--why"}));
  return run_edit(arguments, console, [&](Draft& draft) {
    return Edits{resolve(draft, arguments["ID"], arguments["TEXT"], arguments.value("--why"))};
  });
}

Result<Exit> run_file(const Arguments& arguments, os::Console& console) {
  TRY(check_texts(arguments, {"PATH"}));
  const os::Project project = TRY(os::require_project());
  std::vector<Artifact> files;
  for (const std::string& typed : arguments.values("PATH")) {
    // Only the folder is resolved, so that a link is listed under its own name.
    const std::string absolute =
        os::join(os::resolve(os::parent_of(typed)), typed.substr(typed.rfind('/') + 1));
    const std::string path = os::relative_to(absolute, project.root);
    auto digest = TRY(hash_listed_file(project.root, path, console)).as_committed;
    files.push_back({path, std::move(digest)});
  }
  const auto add_all = [&](Draft& draft) {
    Edits edits;
    for (const Artifact& file : files) edits.push_back(add_file(draft, file.path, file.digest));
    return edits;
  };
  return report_edits(TRY(edit_project(project, add_all)), arguments, console);
}

Result<Exit> run_drop(const Arguments& arguments, os::Console& console) {
  return run_edit(arguments, console, [&](Draft& draft) -> Result<Edits> {
    return Edits{
        drop(draft, TRY(author::find_item(draft.handoff, draft.expectation, arguments["ID"])))};
  });
}

constexpr Parameter why_option{"--why", "The reason", "TEXT"};
constexpr Parameter decision_parameters[] = {
    {"TEXT", "What was chosen", {}, required},
    why_option,
    {"--supersedes", "The decision that this one replaces", "ID"},
    id_option,
    json_flag,
};
constexpr Parameter question_parameters[] = {
    {"TEXT", "What is not settled", {}, required},
    {"--blocking", "Work should wait for the answer"},
    id_option,
    json_flag,
};
constexpr Parameter resolve_parameters[] = {{"ID", "The question", {}, required},
                                            {"TEXT", "The answer", {}, required},
                                            why_option,
                                            json_flag};
constexpr Parameter file_parameters[] = {
    {"PATH", "Files inside the project", {}, Parameter::Count::at_least_one}, json_flag};
constexpr Parameter drop_parameters[] = {{"ID", "An item's id, or a file's path", {}, required},
                                         json_flag};

}  // namespace

constinit const Command add_decision_command{
    "add decision",
    "Record a choice, or replace one openly",
    "A superseded decision stays listed, and `babelci brief` leaves it out.",
    decision_parameters,
    "babelci add decision 'Use Postgres.' --why 'We run it already.' --id D1\n"
    "babelci add decision 'Use SQLite.' --supersedes D1",
    run_decision};

constinit const Command add_question_command{
    "add question",
    "Record something that is not settled",
    "",
    question_parameters,
    "babelci add question 'Who approves refunds?' --blocking",
    run_question};

constinit const Command resolve_command{
    "resolve",
    "Answer a question",
    "The question becomes a decision with the same id, and with the question as its rationale.",
    resolve_parameters,
    "babelci resolve Q-1a2b3c 'Finance approves them.'",
    run_resolve};

constinit const Command add_file_command{
    "add file",
    "Record the SHA-256 of files",
    "`babelci next` refreshes these digests, and `babelci attest` compares them with the files.",
    file_parameters,
    "babelci add file db/schema.sql src/ledger.c",
    run_file};

constinit const Command drop_command{
    "drop",
    "Remove a SHOULD, a question, an optional fact or a file",
    "It refuses a MUST, a decision, a required fact and anything pinned.",
    drop_parameters,
    "babelci drop index.name",
    run_drop};

}  // namespace babelci::app
