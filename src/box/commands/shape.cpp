#include <algorithm>

#include "box/commands/commands.hpp"
#include "box/commands/inputs.hpp"
#include "box/commands/scope.hpp"
#include "box/report/shape.hpp"
#include "box/store/changes.hpp"
#include "core/command/output.hpp"
#include "core/json/path.hpp"
#include "core/os/path.hpp"
#include "core/os/process.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

constexpr Parameter shape_parameters[] = {
    {"BOX", "More boxes for --only", {}, Parameter::Count::any},
    {"--base", "Check everything since HEAD left this branch or commit", "REF"},
    {"--only", "The change must stay inside this box", "BOX", Parameter::Count::any},
    {"--blame",
     "The same for the boxes blamed in this trace, or in this output of `box blame --json`", "FILE",
     Parameter::Count::any},
    {"--run",
     "Run the scenarios that use the boxes that were touched, and with --blame their callers"},
    map_option,
    json_flag,
    format_option,
    report_option};

struct Change {
  std::optional<std::string> commit;
  std::vector<box::ChangedFile> files{};
  std::string scope{};
  std::string left_out{};
  bool is_whole_project = false;

  bool edits(const std::string& path) const {
    return !is_whole_project && std::any_of(files.begin(), files.end(), [&](const auto& file) {
      return file.path == path && file.change == box::ChangedFile::Change::modified;
    });
  }
};

/// The default branch, if HEAD has commits that it lacks.
std::optional<std::string> branched_from(const os::Git& git) {
  for (const char* const name : {"origin/HEAD", "origin/main", "main", "origin/master", "master"}) {
    if (!git.commit(name)) continue;
    const Result<std::string> fork = git.merge_base(name);
    if (fork && git.commit("HEAD") != *fork) return name;
    break;
  }
  return std::nullopt;
}

Result<Change> change_since(const os::Git& git, const std::string& base) {
  const std::string fork = TRY(git.merge_base(base));
  auto files = TRY(files_changed_since(git, fork));
  return Change{fork, std::move(files), "changed since " + base};
}

Result<Change> find_change(const os::Git& git, const Arguments& arguments) {
  if (arguments.has("--base")) return change_since(git, arguments["--base"]);
  Change change{git.commit("HEAD")};
  change.files = TRY(files_changed_since(git, change.commit));
  change.scope = change.commit ? "changed since HEAD" : "not yet committed";
  const std::optional<std::string> trunk = branched_from(git);
  if (!change.files.empty()) {
    if (trunk) change.left_out = "this branch's commits were not checked. Add --base " + *trunk;
    return change;
  }
  if (trunk) return change_since(git, *trunk);
  if (arguments.has("--only") || arguments.has("--blame")) {
    return Error{"nothing is uncommitted, so there is no fix to check",
                 "For a fix that is committed, name where it started, such as --base HEAD~1."};
  }
  auto tracked = TRY(tracked_files(git));
  return Change{change.commit, std::move(tracked), "in the project",
                "new workflows and removed files show only in a change. Name its start with --base",
                true};
}

/// Empty when the change brings the map, or mends one that could not be read.
std::optional<box::Map> earlier_map(const os::Git& git, const std::string& commit,
                                    const std::string& path) {
  Result<std::string> bytes = git.run({"cat-file", "blob", commit + ":./" + path});
  if (!bytes) return std::nullopt;
  const Result<Source> source = decode_source(path, *std::move(bytes));
  if (!source) return std::nullopt;
  Result<box::Map> map = source->parse_as(box::read_map);
  return map ? std::optional(*std::move(map)) : std::nullopt;
}

void place_problems(std::vector<box::ShapeProblem>& problems, const Source& map,
                    const os::Project& project) {
  std::vector<std::string> paths;
  for (const box::ShapeProblem& problem : problems) {
    if (problem.file.empty()) paths.push_back(problem.where);
  }
  const std::vector<Position> positions = json::locate(map.text, paths);
  std::size_t next = 0;
  for (box::ShapeProblem& problem : problems) {
    if (problem.file.empty()) problem.line = positions[next++].line;
    problem.file = problem.file.empty() ? map.name : project.path(problem.file);
  }
}

/// A scenario's output is a diagnostic here, so that standard output holds only the result.
Result<bool> run_scenario(const box::Scenario& scenario, const os::Project& project,
                          os::Console& console) {
  const os::Finished finished =
      TRY(os::run({.argv = scenario.run, .folder = project.root, .own_group = true}));
  if (!finished.ending.succeeded()) console.err(finished.out + finished.err);
  return finished.ending.succeeded();
}

Result<Exit> run_shape(const Arguments& arguments, os::Console& console) {
  const LoadedMap loaded = TRY(load_map(arguments));
  const FixScope scope = TRY(scope_of_fix(arguments, loaded.map, console));
  const os::Project project = TRY(os::project_or_here());
  const os::Git git = TRY(os::Git::open(project.from_here));
  const Change change = TRY(find_change(git, arguments));

  const std::string map_path = os::relative_to(os::resolve(loaded.source.name), project.root);
  report::ShapeReport report{change.scope, change.files.size(), change.edits(map_path),
                             change.left_out};
  const auto before =
      report.map_changed ? earlier_map(git, *change.commit, map_path) : std::nullopt;
  report.result = box::check_shape(loaded.map, before ? *before : loaded.map, change.files,
                                   scope.boxes, scope.callers);
  place_problems(report.result.problems, loaded.source, project);
  for (const box::Scenario* const scenario : report.result.scenarios) {
    report::ScenarioResult result{scenario};
    if (arguments.has("--run") && !scenario->run.empty()) {
      result.passed = TRY(run_scenario(*scenario, project, console));
    }
    report.scenarios.push_back(result);
  }
  TRY(show(
      {[&](const report::Style& style) { return report::shape_text(report, style); },
       [&] { return report::shape_json(report); }, [&] { return report::shape_sections(report); }},
      arguments, console));
  return report.passed() ? Exit::pass : Exit::fail;
}

}  // namespace

constinit const Command box_shape_command{
    "box shape",
    "Check that a change keeps to the box map",
    "Each file that the change touches must be in a box or be legacy, and keep to the map's limits "
    "on size and names. Each box needs a contract, an owner and a scenario, and a client must say "
    "whether it is outside. The change may add no "
    "CI workflow, private key or API token, and remove no kept file.\n"
    "The change is the uncommitted work, and with --base the branch's commits too. With neither, "
    "it is the commits that the default branch lacks, or else every tracked file.\n"
    "It sees the files under the project's root, and knows the workflows of GitHub Actions, Gitea, "
    "Forgejo, GitLab, CircleCI, Buildkite, Travis, Azure, Bitbucket and Jenkins. Scenarios run "
    "from the project's root with no shell, and the output of those that fail is shown.",
    shape_parameters,
    "babelci box shape --only price --run\n"
    "babelci box shape --blame failed.jsonl --run\n"
    "babelci box shape --base origin/main --format github",
    run_shape};

}  // namespace babelci::app
