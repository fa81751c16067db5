#include "handoff/lab/files.hpp"

#include <algorithm>
#include <stdexcept>

#include "babelci/receipt.hpp"
#include "babelci/seal.hpp"
#include "core/base/embedded.hpp"
#include "core/text/text.hpp"
#include "handoff/diff/comparison.hpp"

namespace babelci::lab {
namespace {

/// The lab's data is part of the program, so an Error in it is a bug.
template <class T>
T certain(Result<T> result) {
  if (!result) throw std::logic_error("the lab's scenario is broken: " + describe(result.error()));
  return *std::move(result);
}

json::Value owners_expectation() {
  return certain(json::parse(embedded::file("lab/expectation.json")));
}

Handoff clean_handoff() {
  Handoff draft = certain(parse_handoff(embedded::file("lab/scenario.json"), Stage::draft));
  const std::string producer = draft.producer.agent;
  return certain(seal(std::move(draft), producer));
}

}  // namespace

void reseal(Trial& trial) {
  trial.handoff = certain(seal(trial.handoff, trial.handoff.producer.agent));
}

const Case* case_named(std::string_view name) {
  for (const Case& lab_case : cases()) {
    if (lab_case.name == name) return &lab_case;
  }
  return nullptr;
}

Trial prepare(const Case& lab_case) {
  const Handoff clean = clean_handoff();
  Trial trial{
      clean,
      certain(carry(clean, {.checkpoint_id = "cp-2",
                            .handoff_id = "reindex-2",
                            .consumer = "reviewer",
                            .summary = "The importer is written and has run once on a copy."})),
      owners_expectation()};
  reseal(trial);
  lab_case.mutate(trial);
  return trial;
}

CaseResult run(const Case& lab_case) {
  CaseResult outcome{&lab_case, prepare(lab_case), {}, {}};
  const Trial& trial = outcome.trial;
  const Expectation expectation = certain(read_expectation(trial.expectation));
  std::optional<Attestation> attestation;
  if (trial.receipt) {
    attestation = certain(open_receipt(*trial.receipt, &expectation));
  }
  outcome.verification = verify(trial.handoff, {&expectation, attestation ? &*attestation : nullptr,
                                                expectation.require_layers});
  if (!lab_case.diff_rule.empty()) outcome.diff = diff(trial.previous, trial.handoff, &expectation);
  return outcome;
}

std::optional<Layer> CaseResult::caught_at() const {
  for (const LayerReport& report : verification.layers) {
    if (report.status == LayerStatus::failed) return report.layer;
  }
  return std::nullopt;
}

std::optional<DiffVerdict> CaseResult::expected_diff() const {
  if (lab_case->diff_rule.empty()) return std::nullopt;
  return diffing::find_rule(diff_rules(), lab_case->diff_rule)->verdict;
}

bool CaseResult::as_expected() const {
  if (diff) {
    const auto is_wanted = [&](const Change& change) {
      return change.rule->id == lab_case->diff_rule;
    };
    if (diff->verdict() != expected_diff()) return false;
    if (std::none_of(diff->changes.begin(), diff->changes.end(), is_wanted)) return false;
  }
  if (!lab_case->caught) return verification.passed();
  if (caught_at() != lab_case->caught->first) return false;
  const auto& findings = verification.layers[static_cast<std::size_t>(*caught_at())].findings;
  return std::any_of(findings.begin(), findings.end(), [&](const Finding& finding) {
    return finding.code == lab_case->caught->second;
  });
}

Overhead overhead() {
  json::Value document = to_json(clean_handoff());
  const std::size_t total = json::canonical(document).size();
  for (const char* const key : {"checkpoint", "summary", "authorities", "provenance", "aliases"}) {
    document.object()->erase(key);
  }
  const std::size_t content = json::canonical(document).size();
  return {8 * content, 8 * (total - content)};
}

std::vector<File> files(std::span<const CaseResult> outcomes) {
  const json::Value usual_expectation = owners_expectation();
  const json::Value usual_previous = to_json(clean_handoff());
  std::vector<File> all{{"expect.json", usual_expectation}, {"clean-handoff.json", usual_previous}};
  for (const CaseResult& outcome : outcomes) {
    const Trial& trial = outcome.trial;
    const std::string name(outcome.lab_case->name);
    const json::Value handoff = to_json(trial.handoff);
    all.push_back({name + ".json", handoff});
    if (trial.expectation != usual_expectation)
      all.push_back({name + ".expect.json", trial.expectation});
    if (trial.receipt) all.push_back({name + ".receipt.json", *trial.receipt});
    if (json::Value previous = to_json(trial.previous); previous != usual_previous) {
      all.push_back({name + ".previous.json", std::move(previous)});
    }
    if (name == "constraint-dropped") all.push_back({"corrupted-handoff.json", handoff});
    if (name == "common-mode") all.push_back({"common-mode-handoff.json", handoff});
  }
  return all;
}

}  // namespace babelci::lab
