#include "core/base/parallel.hpp"
#include "core/command/documents.hpp"
#include "core/command/output.hpp"
#include "core/json/path.hpp"
#include "handoff/commands/commands.hpp"
#include "handoff/report/changes.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::app {
namespace {

Result<Exit> run(const Arguments& arguments, os::Console& console) {
  constexpr std::size_t worth_a_thread = 256 << 10;
  Documents documents = TRY(Documents::open(arguments, {"OLD", "NEW", "--expect"}, console));
  Policy policy;
  if (const auto path = arguments.value("--expect"))
    TRY(policy.set_expectation(TRY(documents.load("--expect", *path))));
  const Source old_source = TRY(documents.load("OLD", arguments["OLD"]));
  const Source new_source = TRY(documents.load("NEW", arguments["NEW"]));
  Result<Handoff> before = Error();
  Result<Handoff> after = Error();
  run_all(old_source.text.size() >= worth_a_thread,
          {[&] { before = old_source.place(parse_handoff(old_source.text, Stage::unsealed)); },
           [&] { after = new_source.place(parse_handoff(new_source.text, Stage::unsealed)); }});
  if (!before) return before.error();
  if (!after) return after.error();

  const auto name = [](const Source& source) {
    return source.is_standard_input ? "" : source.name;
  };
  const report::Compared compared{name(old_source), name(new_source),
                                  diff(*before, *after, policy.expectation())};
  const auto detail = detail_of(arguments);
  const auto sections = [&] {
    std::vector<std::string> paths;
    for (const Change& change : compared.diff.changes) paths.push_back(change.new_where);
    return std::vector{diff_section(compared, json::locate(new_source.text, paths))};
  };
  TRY(show({[&](const report::Style& style) { return diff_text(compared, detail, style); },
            [&] { return diff_json(compared); }, sections},
           arguments, console));
  return exit_of(compared.diff.verdict(), arguments);
}

constexpr Parameter parameters[] = {
    {"OLD", "The earlier handoff, or - for standard input", {}, Parameter::Count::required},
    {"NEW", "The later handoff, or - for standard input", {}, Parameter::Count::required},
    {"--expect", "An expectation, for what the owner has retired", "FILE"},
    strict_flag,
    verbose_flag,
    json_flag,
    format_option,
    report_option,
};

}  // namespace

Exit exit_of(DiffVerdict verdict, const Arguments& arguments) {
  if (verdict == DiffVerdict::refuse) return Exit::fail;
  return verdict == DiffVerdict::review && arguments.has("--strict") ? Exit::review : Exit::pass;
}

constinit const Command diff_command{
    "diff",
    "Say what changed in meaning between two handoffs",
    "Each change is SAFE, REVIEW or REFUSE, and the worst is the verdict. REFUSE is exit 1. "
    "`babelci rules` lists the rules. It does not verify the two files' digests.\n"
    "Where several inputs are -, standard input holds OLD, NEW and the expectation in that order.\n"
    "Objects are compared by their resolved id and the value that stands. A difference that no "
    "rule covers is reported as unclassified-change. Only these are exempt: handoff_id, the "
    "producer and consumer, state_digest, the authorities, the parent of a changed checkpoint, the "
    "other fields of an item whose words or value changed, a summary beside a changed world, a "
    "receipt that appears or is reissued, the order of items, and an absent key against an empty "
    "or default one.",
    parameters,
    "babelci diff old.json new.json\n"
    "cat old.json new.json | babelci diff - -\n"
    "git show main:.babel/handoff.json | babelci diff - .babel/handoff.json --strict",
    run};

}  // namespace babelci::app
