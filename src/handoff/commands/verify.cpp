#include <algorithm>

#include "core/command/documents.hpp"
#include "core/command/output.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/commands.hpp"
#include "handoff/commands/verify_lines.hpp"

namespace babelci::app {
namespace {

constexpr Parameter expect_option{"--expect", "The owner's list of what must survive", "FILE"};
constexpr Parameter receipt_option{"--receipt", "A receipt from `babelci attest`", "FILE"};

struct Job {
  std::vector<std::string> files;
  Documents documents;
  Policy policy{};
  os::Descriptor lock{};
};

/// With no file named, the project's own files stand in for whatever else was not named.
Result<Job> plan(const Arguments& arguments, os::Console& console) {
  Job job{arguments.values("FILE"),
          TRY(Documents::open(arguments, {"FILE", expect_option.key(), receipt_option.key()},
                              console))};
  std::optional<os::Project> project;
  if (job.files.empty()) {
    project = os::find_project();
    if (!project) {
      return Error{"no file was named, and there is no .babel folder here or above",
                   "Name a handoff, or run `babelci init`."};
    }
    job.files.push_back(project->file(handoff_file));
  }
  job.lock = TRY(lock_for_reading_beside(job.files.front()));
  const auto source_of = [&](const Parameter& option,
                             std::string_view usual) -> Result<std::optional<Source>> {
    if (const auto path = arguments.value(option.key()))
      return std::optional(TRY(job.documents.load(option.key(), *path)));
    return project ? load_if_present(*project, usual) : std::optional<Source>();
  };
  std::optional<Source> expectation = TRY(source_of(expect_option, expectation_file));
  if (expectation) TRY(job.policy.set_expectation(std::move(*expectation)));
  const std::optional<Source> receipt = TRY(source_of(receipt_option, receipt_file));
  if (receipt) TRY(job.policy.set_receipt(*receipt));
  TRY(job.policy.enforce_layers(arguments));
  return job;
}

report::Verified verify_file(const std::string& path, Job& job) {
  const Policy& policy = job.policy;
  const Result<Source> source = job.documents.load("FILE", path);
  return {source ? source->name : path,
          source ? source->place(verify_text(source->text, policy.options())) : source.error(),
          path == "-", policy.expectation() != nullptr};
}

Result<Exit> run_verify(const Arguments& arguments, os::Console& console) {
  Job job = TRY(plan(arguments, console));
  if (arguments.has("--lines")) return verify_lines(job.policy, arguments, console);

  std::vector<report::Verified> all;
  Exit exit = Exit::pass;
  for (const std::string& path : job.files) {
    const report::Verified& verified = all.emplace_back(verify_file(path, job));
    if (!verified.result && job.files.size() == 1) return verified.result.error();
    if (!verified.result) console.error(verified.result.error());
    exit = worse(exit, exit_of(verified));
  }
  job.lock.close();  // A pager must not keep writers waiting.
  const auto detail = detail_of(arguments);
  const auto text = [&](const report::Style& style) {
    std::string out;
    for (const auto& one : all)
      out += (out.empty() ? "" : "\n") + verification_text(one, detail, style);
    return out;
  };
  const auto json = [&]() -> json::Value {
    json::Array results;
    for (const auto& one : all) results.push_back(verification_json(one));
    if (results.size() == 1) return std::move(results.front());
    return results;
  };
  const auto sections = [&] {
    std::vector<report::Section> list;
    std::transform(all.begin(), all.end(), std::back_inserter(list), report::verification_section);
    return list;
  };
  TRY(show({text, json, sections}, arguments, console));
  return exit;
}

Result<Exit> run_explain(const Arguments& arguments, os::Console& console) {
  Job job = TRY(plan(arguments, console));
  const report::Verified verified = verify_file(job.files.front(), job);
  job.lock.close();
  if (!verified.result) return verified.result.error();
  TRY(show({[&](const report::Style& style) { return explanation_text(verified, style); },
            [&] { return explanation_json(verified); }},
           arguments, console));
  return exit_of(verified);
}

constexpr Parameter verify_parameters[] = {
    {"FILE",
     "Handoffs, or - for standard input; by default the project's",
     {},
     Parameter::Count::any},
    expect_option,
    receipt_option,
    require_option,
    {"--lines", "Each line of FILE is a handoff; checks them on all cores"},
    verbose_flag,
    json_flag,
    format_option,
    report_option,
};

constexpr Parameter explain_parameters[] = {
    {"FILE", "A handoff, or - for standard input; by default the project's"},
    expect_option,
    receipt_option,
    require_option,
    json_flag,
};

}  // namespace

constinit const Command verify_command{
    "verify",
    "Check a handoff, layer by layer",
    "Each of the eight layers ends verified, failed or not established, and any failure is exit 1. "
    "With no FILE it checks .babel/handoff.json, against .babel/expect.json and "
    ".babel/receipt.json where they exist. It reads no other file and runs nothing.\n"
    "Where several inputs are -, standard input holds the handoff, the expectation and the receipt "
    "in that order.\n"
    "With several files, --json gives a list, and the worst exit code wins. --lines works in input "
    "order and in bounded memory, and prints text, github, or one JSON result a line. A line that "
    "cannot be read is named, and the rest are still checked.",
    verify_parameters,
    "babelci verify\n"
    "babelci verify handoff.json --expect expect.json\n"
    "babelci verify --lines archive.jsonl --json",
    run_verify};

constinit const Command explain_command{
    "explain",
    "Say what each layer establishes, what it cannot, and what it found",
    "The checks and the exit code are those of verify.",
    explain_parameters,
    "babelci explain\n"
    "babelci explain handoff.json --expect expect.json",
    run_explain};

}  // namespace babelci::app
