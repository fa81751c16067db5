#include <algorithm>
#include <iterator>
#include <map>

#include "core/command/output.hpp"
#include "handoff/commands/commands.hpp"
#include "handoff/history/gate.hpp"
#include "handoff/store/attesting.hpp"
#include "handoff/store/versions.hpp"

#include "core/json/path.hpp"
#include "core/os/signing_key.hpp"
#include "core/os/system.hpp"
#include "handoff/report/history.hpp"
#include "handoff/verify/positions.hpp"

namespace babelci::app {
namespace {

Result<std::string> usual_base(const os::Git& git) {
  if (const auto target = os::environment("GITHUB_BASE_REF")) return "origin/" + *target;
  for (const char* const name : {"origin/HEAD", "origin/main", "main", "origin/master", "master"}) {
    if (git.commit(name)) return std::string(name);
  }
  return Error{"there is no main or master branch to compare with",
               "Name the branch that this one will merge into, with --base."};
}

/// One end of the change, and the files that messages may have to point into.
struct End {
  history::Snapshot snapshot;
  std::optional<Source> expectation{};
  std::optional<Source> receipt{};
};

Result<End> read_end(Versions& versions, const std::string& commit) {
  End end{{commit, TRY(versions.version_at(commit))}};
  end.expectation = TRY(versions.file_at(commit, expectation_file));
  end.receipt = TRY(versions.file_at(commit, receipt_file));
  if (end.expectation) end.snapshot.expectation = end.expectation->parse_as(read_expectation);
  end.snapshot.has_receipt = end.receipt.has_value();
  for (const std::string name : {"intent.json", "boxes.json"}) {
    const Result<std::optional<Source>> source = versions.file_at(commit, name);
    if (!source || !*source) continue;
    if (Result<json::Value> value = (*source)->parse())
      end.snapshot.policy_files[".babel/" + name] = *std::move(value);
  }
  return end;
}

Result<std::vector<std::string>> last_rejections(Versions& versions, const std::string& base,
                                                 Policy policy) {
  const std::string written_in =
      versions.git()
          .ask({"log", "-1", "--format=%H", "--no-patch", "--no-show-signature", "--diff-filter=AM",
                base + "..HEAD", "--", ".babel/receipt.json"})
          .value_or("");
  const std::optional<Source> last =
      TRY(versions.file_at(written_in.empty() ? base : written_in, receipt_file));
  if (!last || !policy.set_receipt(*last)) return std::vector<std::string>();
  return policy.options().attestation->findings;
}

void place_events(report::Gate& gate, const os::Project& project, std::string_view handoff_text) {
  std::vector<std::string> paths;
  paths.reserve(gate.events.size());
  for (const history::Event& event : gate.events)
    paths.push_back(event.file.ends_with(handoff_file) ? event.change.new_where : "");
  const std::vector<Position> positions = json::locate(handoff_text, paths);
  for (std::size_t i = 0; i < paths.size(); ++i)
    gate.places.emplace_back(project.path(gate.events[i].file),
                             positions[i].line != 0 ? positions[i] : Position{1, 0});
}

Result<report::Gate> check_project(const os::Project& project, const Arguments& arguments,
                                   os::Console& console) {
  Versions versions = TRY(Versions::open(project));
  const os::Git& git = versions.git();
  report::Gate gate;
  history::GateFacts facts;
  End base;
  if (arguments.value("--base").value_or("HEAD") != "HEAD" || git.commit("HEAD")) {
    gate.base_name = facts.base_name =
        arguments.has("--base") ? arguments["--base"] : TRY(usual_base(git));
    gate.base_commit = TRY(git.merge_base(gate.base_name));
    base = TRY(read_end(versions, *gate.base_commit));
    facts.base = base.snapshot;
  }
  gate.first_handoff = base.snapshot.version.absent();
  const std::optional<Source> source = TRY(load_if_present(project, handoff_file));
  if (!source && gate.first_handoff) return load_project_handoff(project).error();
  const End tip = TRY(read_end(versions, history::working_tree));
  facts.tip = tip.snapshot;
  if (source && tip.expectation && !*facts.tip.expectation) return facts.tip.expectation->error();

  const history::Requirements required = history::requirements_of(facts);
  if (source) {
    const HandoffReading reading = TRY(source->place(read_handoff(source->text)));
    if (!reading.violations.empty())
      facts.tip.version = {nullptr, Error{reading.violations[0].detail}};
    Policy policy;
    const std::optional<Source>& deciding = base.expectation ? base.expectation : tip.expectation;
    if (deciding) policy.set_expectation(required.expectation, *deciding);
    TRY(policy.enforce_layers(arguments));
    if (arguments.has("--attest") && reading.violations.empty()) {
      const receipt::Receipt fresh =
          TRY(compare_with_world(project.root, reading.handoff, policy, console));
      policy.set_attestation(fresh.attestation(Attestation::Trust::this_run));
      facts.tip.has_receipt = true;
    } else if (tip.receipt) {
      TRY(policy.set_receipt(*tip.receipt));
    } else if (gate.base_commit) {
      facts.last_rejections = TRY(last_rejections(versions, *gate.base_commit, policy));
    }
    Verification verification = verify(reading, policy.options());
    add_positions(verification, source->text);
    gate.verified = {source->name, std::move(verification), false, deciding.has_value()};
  }

  history::ChangeReview review = TRY(history::review_change(facts, required, versions));
  gate.events = std::move(review.events);
  gate.commits = review.commits;
  gate.verdict =
      history::verdict_of(gate.verified ? &*gate.verified->result : nullptr, gate.events);
  place_events(gate, project, source ? source->text : "");
  return gate;
}

Result<Exit> run_check(const Arguments& arguments, os::Console& console) {
  os::take_signing_key();
  // A change that deletes .babel/ must fail the gate, not escape it.
  const os::Project project = TRY(os::project_or_here());
  const report::Gate gate = TRY(check_project(project, arguments, console));
  const auto detail = detail_of(arguments);
  TRY(show({[&](const report::Style& style) { return gate_text(gate, detail, style); },
            [&] { return gate_json(gate); }, [&] { return gate_sections(gate); }},
           arguments, console));
  return gate.verdict == history::GateVerdict::fail ? Exit::fail
                                                    : exit_of(gate.diff_verdict(), arguments);
}

constexpr Parameter check_parameters[] = {
    {"--base", "The branch that this change merges into; by default the main one", "REF"},
    {"--attest", "Also compare the handoff with the files, and run the base's probes"},
    require_option,
    strict_flag,
    verbose_flag,
    json_flag,
    format_option,
    report_option,
};

}  // namespace

constinit const Command check_command{
    "check",
    "The CI gate: verify, and diff along every commit since the base",
    "The expectation is read from the merge base, so a change cannot lower its own bar. A loss "
    "cannot hide behind later handoffs, and one that is restored by the end is a note. A "
    "retirement "
    "or a new task is REVIEW, for the owner to approve.",
    check_parameters,
    "babelci check\n"
    "babelci check --base origin/main --strict --format github\n"
    "babelci check --attest --report sarif=babelci.sarif",
    run_check};

}  // namespace babelci::app
