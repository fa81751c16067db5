#include "handoff/commands/overview.hpp"

#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/model/items.hpp"
#include "handoff/store/policy.hpp"
#include "handoff/store/prompt_rules.hpp"

namespace babelci::app {
namespace {

template <class Items, class Test>
std::size_t count_where(const Items& items, Test test) {
  return static_cast<std::size_t>(std::count_if(items.begin(), items.end(), test));
}

void describe_verdict(const Verification& result, HandoffOverview& overview) {
  std::vector<std::string_view> failed;
  for (const LayerReport& report : result.layers) {
    if (report.status == LayerStatus::failed) failed.push_back(info(report.layer).name);
  }
  overview.handoff.push_back(failed.empty() ? "PASS" : "FAIL at " + text::join(failed, ", "));
  overview.fields.set("failed_layers", json::Array(failed.begin(), failed.end()));
  if (failed.empty()) return;
  overview.exit = Exit::fail;
  overview.next.emplace_back("`babelci verify` says what failed, and how to repair it.");
}

void describe_contents(const Handoff& handoff, const Expectation& owners,
                       HandoffOverview& overview) {
  const NameIndex pinned = index_ids(owners.required_constraints);
  const std::vector<Constraint>& rules = handoff.retained_constraints;
  const std::size_t musts =
      count_where(rules, [](const Constraint& one) { return one.binding == Binding::must; });
  const std::size_t unpinned = count_where(rules, [&](const Constraint& one) {
    return one.binding == Binding::must && !pinned.contains(one.constraint_id);
  });
  const std::size_t blocking =
      count_where(handoff.unresolved, [](const Question& one) { return one.blocking == true; });
  overview.handoff.back() +=
      text::format(": task {}, checkpoint {}, from {}", text::excerpt(handoff.task.task_id, 40),
                   text::excerpt(handoff.checkpoint.checkpoint_id, 40),
                   text::excerpt(handoff.producer.agent, 40));
  overview.handoff.push_back(text::format(
      "{} MUST ({} pinned), {} SHOULD, {}, {}, {}, {}", musts, musts - unpinned,
      rules.size() - musts, text::count(handoff.decisions.size(), "decision"),
      text::count(handoff.unresolved.size(), "question"),
      text::count(handoff.objects.size(), "fact"), text::count(handoff.artifacts.size(), "file")));
  for (json::Member field : json::Object{{"task_id", handoff.task.task_id},
                                         {"checkpoint_id", handoff.checkpoint.checkpoint_id},
                                         {"producer", handoff.producer.agent},
                                         {"musts", musts},
                                         {"pinned_musts", musts - unpinned},
                                         {"shoulds", rules.size() - musts},
                                         {"decisions", handoff.decisions.size()},
                                         {"questions", handoff.unresolved.size()},
                                         {"blocking_questions", blocking},
                                         {"facts", handoff.objects.size()},
                                         {"files", handoff.artifacts.size()}})
    overview.fields.append(std::move(field.key), std::move(field.value));
  if (rules.empty() && pinned.size() == 0)
    overview.next.emplace_back("Record a constraint with `babelci add must TEXT`.");
  if (unpinned != 0) {
    overview.next.push_back(text::format("Verify would not miss {}. The owner runs `babelci pin`.",
                                         text::count(unpinned, "unpinned MUST")));
  }
  if (blocking != 0) {
    overview.next.push_back(text::format("Answer {} with `babelci resolve`.",
                                         text::count(blocking, "blocking question")));
  }
}

void describe_truth(const LayerReport& layer, const Handoff& handoff, const Expectation& owners,
                    HandoffOverview& overview) {
  overview.truth.push_back(
      text::format("{}{}{}; {}, {}", name_of(layer.status), layer.detail.empty() ? "" : ": ",
                   text::excerpt(layer.detail), text::count(owners.probes.size(), "probe"),
                   text::count(owners.trusted_keys.size(), "trusted key")));
  overview.fields.set("external_truth", name_of(layer.status));
  overview.fields.set("probes", owners.probes.size());
  overview.fields.set("trusted_keys", owners.trusted_keys.size());
  overview.uses_receipts = layer.status != LayerStatus::not_established || !layer.detail.empty() ||
                           !owners.probes.empty() || !owners.trusted_keys.empty() ||
                           !owners.require_layers.empty();
  if (!owners.require_layers.empty()) {
    std::vector<std::string_view> names;
    for (const Layer required : owners.require_layers) names.push_back(info(required).name);
    overview.truth.push_back("verify and check also require " + text::join(names, ", "));
  }
  if (layer.status == LayerStatus::not_established &&
      !(owners.probes.empty() && handoff.artifacts.empty())) {
    overview.next.emplace_back("Compare the handoff with the files: `babelci attest`.");
  }
}

Status describe(const os::Project& project, HandoffOverview& overview) {
  ProjectState state = read_project(project);
  if (state.policy_problem) return *state.policy_problem;
  const Policy& policy = state.policy;
  const HandoffReading reading = TRY(std::move(state.reading));
  const Verification result = verify(reading, policy.options());
  describe_verdict(result, overview);
  if (!reading.violations.empty()) return {};
  const Expectation owners =
      policy.expectation() != nullptr ? *policy.expectation() : Expectation();
  describe_contents(reading.handoff, owners, overview);
  describe_truth(result.layers.back(), reading.handoff, owners, overview);
  const std::size_t missing = lacking(TRY(prompt_rules(project)), &reading.handoff, &owners).size();
  overview.fields.set("missing_prompt_rules", missing);
  if (missing != 0) {
    overview.next.push_back(
        text::format("This handoff lacks {} from your prompts. `babelci restore` writes {} in.",
                     text::count(missing, "constraint"), missing == 1 ? "it" : "them"));
  }
  return {};
}

}  // namespace

HandoffOverview handoff_overview(const os::Project& project) {
  if (!os::exists(project.file(handoff_file)) && !os::exists(project.file(expectation_file))) {
    return {Exit::pass, {"none"}, {}, {}};
  }
  HandoffOverview overview;
  const Status status = describe(project, overview);
  if (status) return overview;
  return {Exit::could_not_check,
          {"ERROR " + babelci::describe(status.error())},
          {},
          {text::printable(status.error().hint)},
          {{"error", babelci::describe(status.error())}}};
}

}  // namespace babelci::app
