#include <map>

#include "core/text/text.hpp"
#include "handoff/history/requirements.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/model/items.hpp"

namespace babelci::history {
namespace {

std::string subject_of(const Probe& probe) {
  return text::format("probes[{}]", probe.id.value_or(probe.object_id.value_or("")));
}

class RequirementsBuilder {
 public:
  RequirementsBuilder(const Expectation& base, const Expectation& head, bool new_task)
      : base_(base), head_(head), required_{head, new_task, {}} {}

  Requirements build() && {
    for (const auto list : {&Expectation::retired_constraints, &Expectation::retired_objects,
                            &Expectation::retired_decisions, &Expectation::retired_unresolved,
                            &Expectation::retired_keys}) {
      std::map<std::string_view, std::size_t> old;
      for (const Retirement& one : base_.*list) ++old[one.id];
      (required_.expectation.*list).clear();
      for (const Retirement& one : head_.*list) {
        if (old[one.id] == 0) {
          (required_.expectation.*list).push_back(one);
        } else {
          --old[one.id];
        }
      }
    }
    required_.base_pins = base_.required_constraints;
    const Expectation& brought = required_.expectation;
    constraints();
    ids(ItemKind::fact, &Expectation::required_objects, brought.retired_objects);
    ids(ItemKind::decision, &Expectation::required_decisions, brought.retired_decisions);
    ids(ItemKind::question, &Expectation::required_unresolved, brought.retired_unresolved);
    // Decisions may still name these, and only the verifier's conflicts layer reads them.
    required_.expectation.retired_decisions = head_.retired_decisions;
    required_.expectation.retired_unresolved = head_.retired_unresolved;
    std::erase_if(required_.expectation.retired_keys, [](const Retirement& one) {
      return one.id == "task_id" || one.id == "authority_root";
    });
    if (!required_.new_task) {
      scalar("task_id", &Expectation::task_id);
      scalar("parent_checkpoint_id", &Expectation::parent_checkpoint_id);
    }
    scalar("producer", &Expectation::producer);
    scalar("consumer", &Expectation::consumer);
    scalar("authority_root", &Expectation::authority_root);
    probes();
    keys_and_layers();
    return std::move(required_);
  }

 private:
  void add(const DiffRule* broken, std::string subject, std::string detail, json::Value before = {},
           json::Value after = {}) {
    required_.events.push_back({.change = {broken, std::move(subject), std::move(detail),
                                           std::move(before), std::move(after), "$", "$"},
                                .file = ".babel/expect.json"});
  }

  void name_item(const Item& item) {
    required_.events.back().change.part = Part::item;
    required_.events.back().change.item = item;
  }

  /// Reports a pin that the change no longer has. True when it ended openly.
  bool ended(const Item& item, const std::vector<Retirement>& retirements,
             const json::Value& words) {
    const Retirement* const record = find_id(retirements, item.id);
    add(record != nullptr ? gate_rule("pin-retired") : gate_rule("pin-removed"), item.subject(),
        record != nullptr ? record->reason : "no longer pinned", words);
    name_item(item);
    return record != nullptr;
  }

  void constraints() {
    std::vector<PinnedConstraint>& pins = required_.expectation.required_constraints;
    const NameIndex kept = index_ids(head_.required_constraints);
    std::vector<std::size_t> place;
    for (std::size_t i = 0; i < pins.size(); ++i) {
      if (kept.find(pins[i].constraint_id) == place.size()) place.push_back(i);
    }
    for (const PinnedConstraint& pin : base_.required_constraints) {
      const Item item{ItemKind::constraint, pin.constraint_id};
      const auto number = kept.find(pin.constraint_id);
      if (!number) {
        if (!ended(item, required_.expectation.retired_constraints, pin.statement))
          pins.push_back(pin);
        continue;
      }
      PinnedConstraint& now = pins[place[*number]];
      const bool weakened = pin.binding == Binding::must && now.binding != Binding::must;
      if (weakened ||
          (pinned_commitment(pin) && pinned_commitment(pin) != pinned_commitment(now))) {
        add(gate_rule("pin-changed"), item.subject(),
            weakened ? "no longer pinned as MUST" : "its pinned words changed", pin.statement,
            now.statement);
        name_item(item);
        now = pin;
      }
    }
  }

  void ids(ItemKind kind, std::vector<std::string> Expectation::*list,
           const std::vector<Retirement>& retirements) {
    if (required_.new_task) return;
    const NameIndex kept = index_ids(head_.*list);
    for (const std::string& id : base_.*list) {
      if (!kept.contains(id) && !ended({kind, id}, retirements, {}))
        (required_.expectation.*list).push_back(id);
    }
  }

  void scalar(const char* key, std::optional<std::string> Expectation::*member) {
    if (!(base_.*member) || base_.*member == head_.*member) return;
    if (const Retirement* const record = find_id(required_.expectation.retired_keys, key)) {
      return add(gate_rule("pin-retired"), key, record->reason, base_.*member, head_.*member);
    }
    add(head_.*member ? gate_rule("pin-changed") : gate_rule("pin-removed"), key,
        head_.*member ? "another value" : "no longer pinned", base_.*member, head_.*member);
    required_.expectation.*member = base_.*member;
  }

  void probes() {
    std::vector<Probe>& probes = required_.expectation.probes;
    probes.clear();
    for (const Probe& probe : base_.probes) {
      const bool waived =
          probe.object_id && (required_.new_task || find_id(required_.expectation.retired_objects,
                                                            *probe.object_id) != nullptr);
      if (waived) continue;
      probes.push_back(probe);
      if (std::find(head_.probes.begin(), head_.probes.end(), probe) != head_.probes.end())
        continue;
      add(gate_rule("policy-loosened"), subject_of(probe),
          "removed or changed; the base's still counts");
    }
    for (const Probe& probe : head_.probes) {
      if (probe.run.empty() ||
          std::find(base_.probes.begin(), base_.probes.end(), probe) != base_.probes.end())
        continue;
      add(gate_rule("policy-loosened"), subject_of(probe),
          "a new command, which runs once this is merged", nullptr, probe.run);
    }
  }

  void keys_and_layers() {
    for (const TrustedKey& key : head_.trusted_keys) {
      const auto is_same = [&](const TrustedKey& old) { return old.public_key == key.public_key; };
      if (std::any_of(base_.trusted_keys.begin(), base_.trusted_keys.end(), is_same)) continue;
      add(gate_rule("policy-loosened"), text::format("trusted_keys[{}]", key.name),
          "a new key, which is trusted once this is merged");
    }
    required_.expectation.trusted_keys = base_.trusted_keys;
    std::vector<Layer>& layers = required_.expectation.require_layers;
    for (const Layer layer : base_.require_layers) {
      if (std::find(layers.begin(), layers.end(), layer) != layers.end()) continue;
      add(gate_rule("policy-loosened"), text::format("require_layers[{}]", info(layer).name),
          "removed; the base's still counts");
      layers.push_back(layer);
    }
  }

  const Expectation& base_;
  const Expectation& head_;
  Requirements required_;
};

}  // namespace

Requirements requirements_between(const Expectation* base, const Expectation& head,
                                  const std::string& base_task, const std::string& head_task) {
  const bool new_task = head.task_id == head_task && base_task != head_task &&
                        (base == nullptr || base->task_id != head_task);
  if (base == nullptr) return {head, new_task, {}};
  // With no handoff at the base, no step would report the new task, so the pins all stand.
  return RequirementsBuilder(*base, head, new_task && !base_task.empty()).build();
}

}  // namespace babelci::history
