#include <map>

#include "core/json/path.hpp"
#include "core/text/text.hpp"
#include "handoff/verify/layers.hpp"

namespace babelci::layer {
namespace {

constexpr const char* list_path = "$.retained_constraints";

std::string pinned_words(const PinnedConstraint& pin) {
  return pin.statement ? text::format(" It was pinned as: \"{}\"", *pin.statement) : "";
}

void compare_with_pin(const Constraint& carried, const std::string& path,
                      const PinnedConstraint& pin, std::vector<Finding>& findings) {
  const std::optional<std::string> pinned = pinned_commitment(pin);
  const std::string commitment = commit_to(carried.statement).text();
  if (pinned && *pinned != commitment) {
    findings.push_back(
        {Code::retained_constraint_modified,
         text::format("Constraint {} was reworded.{}", pin.constraint_id, pinned_words(pin)),
         path + ".statement", *pinned, commitment, carried.statement});
  }
  if (pin.binding == Binding::must && carried.binding == Binding::should) {
    findings.push_back({Code::retained_constraint_weakened,
                        text::format("Constraint {} has become a preference.", pin.constraint_id),
                        path + ".binding", "MUST", "SHOULD"});
  }
}

void check_constraints(const Handoff& handoff, const Expectation& expectation,
                       std::vector<Finding>& findings) {
  std::multimap<std::string_view, std::size_t> carried;
  for (const Constraint& constraint : handoff.retained_constraints) {
    carried.emplace(constraint.constraint_id, carried.size());
  }
  for (const PinnedConstraint& pin : expectation.required_constraints) {
    const auto [first, last] = carried.equal_range(pin.constraint_id);
    if (first == last) {
      findings.push_back({Code::retained_constraint_missing,
                          text::format("Constraint {} did not survive the handoff.{}",
                                       pin.constraint_id, pinned_words(pin)),
                          list_path, pin.constraint_id, nullptr});
    }
    for (auto entry = first; entry != last; ++entry) {
      compare_with_pin(handoff.retained_constraints[entry->second],
                       json::item_path(list_path, entry->second), pin, findings);
    }
  }
}

void check_other_pins(const Handoff& handoff, const Expectation& expectation,
                      const Aliases& aliases, std::vector<Finding>& findings) {
  NameIndex objects;
  if (!expectation.required_objects.empty()) {
    for (const Object& object : handoff.objects) objects.add(aliases.resolve(object.object_id));
  }
  for (const std::string& id : expectation.required_objects) {
    if (objects.contains(id)) continue;
    findings.push_back({Code::required_object_missing,
                        text::format("Object {} did not survive the handoff.", id), "$.objects", id,
                        nullptr});
  }
  const NameIndex superseded = superseded_ids(handoff);
  const NameIndex decisions = index_ids(handoff.decisions);
  for (const std::string& id : expectation.required_decisions) {
    if (decisions.contains(id) || superseded.contains(id)) continue;
    findings.push_back({Code::required_decision_missing,
                        text::format("Decision {} is gone, and no decision supersedes it.", id),
                        "$.decisions", id, nullptr});
  }
  const NameIndex questions = index_ids(handoff.unresolved);
  for (const std::string& id : expectation.required_unresolved) {
    if (questions.contains(id) || superseded.contains(id)) continue;
    findings.push_back({Code::unresolved_issue_undeclared,
                        text::format("Question {} is gone, and no decision answers it.", id),
                        "$.unresolved", id, nullptr});
  }
}

}  // namespace

LayerReport retained_constraints(const Handoff& handoff, const Expectation* expectation,
                                 const Aliases& aliases,
                                 const std::optional<std::string>& world_digest) {
  std::vector<Finding> findings;
  if (expectation != nullptr) {
    check_constraints(handoff, *expectation, findings);
    check_other_pins(handoff, *expectation, aliases, findings);
  }
  if (handoff.summary && world_digest) {
    const std::string commitment = world::summary_commitment(*world_digest, handoff.summary->text);
    if (commitment != handoff.summary->commitment) {
      findings.push_back({Code::summary_commitment_mismatch,
                          "The summary was not sealed with these words against this state.",
                          "$.summary.commitment", commitment, handoff.summary->commitment});
    }
  }
  const std::vector<Constraint>& all = handoff.retained_constraints;
  const auto musts = static_cast<std::size_t>(std::count_if(
      all.begin(), all.end(), [](const Constraint& one) { return one.binding == Binding::must; }));
  return conclude(Layer::retained_constraints, std::move(findings), LayerStatus::verified,
                  text::format("{} MUST, {} SHOULD", musts, all.size() - musts));
}

}  // namespace babelci::layer
