#include "handoff/author/owner.hpp"

#include <map>
#include <utility>

#include "core/text/text.hpp"
#include "handoff/model/items.hpp"

namespace babelci::author {
namespace {

struct PinKeys {
  std::string_view pins;
  std::string_view retirements;
  std::string_view id;
};

/// By ItemKind. A file has none.
constexpr PinKeys pin_keys[] = {{"required_constraints", "retired_constraints", "constraint_id"},
                                {"required_decisions", "retired_decisions", "decision_id"},
                                {"required_unresolved", "retired_unresolved", "issue_id"},
                                {"required_objects", "retired_objects", "object_id"}};

const PinKeys& keys_for(const Item& item) { return pin_keys[static_cast<std::size_t>(item.kind)]; }

json::Object& document_of(Draft& draft) {
  if (draft.expectation_document.is_null())
    draft.expectation_document = first_expectation(draft.handoff);
  return *draft.expectation_document.object();
}

json::Array& list_in(Draft& draft, std::string_view key) {
  json::Object& document = document_of(draft);
  json::Value* const list = document.find(key);
  return *(list != nullptr && list->array() != nullptr ? *list : document.set(key, json::Array()))
              .array();
}

/// Removes the entries that are `id`, or whose `id_key` is. A list that ends up empty goes too.
bool erase_entries(Draft& draft, std::string_view key, std::string_view id_key,
                   std::string_view id) {
  if (draft.expectation_document[key].items().empty()) return false;
  json::Array& list = list_in(draft, key);
  const bool erased = std::erase_if(list, [&](const json::Value& entry) {
                        return entry.text() == id || entry[id_key].text() == id;
                      }) != 0;
  if (list.empty()) document_of(draft).erase(key);
  return erased;
}

/// Adds the entry, or merges it into the one that is `present`, which keeps its comments.
std::string put_at(json::Array& list, json::Array::iterator present, const json::Value& entry) {
  if (present == list.end()) {
    list.push_back(entry);
    return "pinned";
  }
  json::Value merged = entry;
  if (const json::Object* const old = present->object()) {
    for (const json::Member& member : *old) {
      if (member.key.starts_with('$') || member.key.starts_with('_'))
        merged.object()->set(member.key, member.value);
    }
  }
  return std::exchange(*present, merged) == merged ? "unchanged" : "updated";
}

template <class IsSame>
std::string put_entry(json::Array& list, const json::Value& entry, IsSame is_same) {
  return put_at(list, std::find_if(list.begin(), list.end(), is_same), entry);
}

std::string put_text(json::Array& list, std::string_view text) {
  return put_entry(list, text, [&](const json::Value& entry) { return entry.text() == text; });
}

/// Records only ever accumulate, so that one of them excuses one removal and no later one.
void record_retirement(Draft& draft, const PinKeys& keys, const Retirement& retirement) {
  json::Object record{{std::string(keys.id), retirement.id}, {"reason", retirement.reason}};
  if (retirement.by) record.set("by", *retirement.by);
  list_in(draft, keys.retirements).emplace_back(std::move(record));
}

/// Pins many items, with an index of each list in place of a search for each item.
class Pinner {
 public:
  explicit Pinner(Draft& draft) : draft_(draft) {
    for (const Constraint& constraint : draft.handoff.retained_constraints)
      constraints_.emplace(constraint.constraint_id, &constraint);
    for (const PinnedConstraint& pin : draft.expectation.required_constraints)
      old_pins_.emplace(pin.constraint_id, &pin);
    for (const PinKeys& keys : pin_keys) {
      std::size_t place = 0;
      for (const json::Value& entry : draft.expectation_document[keys.pins].items()) {
        const json::Value& id = entry.object() != nullptr ? entry[keys.id] : entry;
        places_.emplace(std::pair(keys.pins, std::string(id.text())), place++);
      }
    }
  }

  Edit pin(const Item& item) {
    if (item.kind == ItemKind::file) {
      return Edit::refused(item.label() + " cannot be pinned",
                           "`babelci attest` compares every listed file.");
    }
    if (item.kind != ItemKind::constraint)
      return {put(item, item.id), std::string(name_of(item.kind)), item.id};
    const auto found = constraints_.find(item.id);
    if (found == constraints_.end())
      return {"unchanged", "constraint", item.id, "it is pinned, but lost"};
    return pin_constraint(item, *found->second);
  }

 private:
  std::string put(const Item& item, const json::Value& entry) {
    json::Array& list = list_in(draft_, keys_for(item).pins);
    const auto place = places_.emplace(std::pair(keys_for(item).pins, item.id), list.size()).first;
    return put_at(list, list.begin() + static_cast<std::ptrdiff_t>(place->second), entry);
  }

  Edit pin_constraint(const Item& item, const Constraint& constraint) {
    const std::string& id = constraint.constraint_id;
    if (const auto old = old_pins_.find(id);
        old != old_pins_.end() && breaks_pin(constraint, *old->second)) {
      return Edit::refused(
          text::format("constraint {} is not what was pinned, and a new pin would hide that", id),
          "Undo the change with `babelci restore`, or `babelci retire` it and add a new one.");
    }
    const json::Object entry{{"constraint_id", id},
                             {"statement", constraint.statement},
                             {"statement_commitment", commit_to(constraint.statement).text()},
                             {"binding", name_of(constraint.binding)}};
    return {put(item, entry), std::string(name_of(constraint.binding)), id};
  }

  Draft& draft_;
  std::map<std::string_view, const Constraint*> constraints_;
  std::map<std::string_view, const PinnedConstraint*> old_pins_;
  std::map<std::pair<std::string_view, std::string>, std::size_t> places_;
};

}  // namespace

json::Value first_expectation(const Handoff& handoff) {
  return json::Object{{"babel_expectation", contract_version},
                      {"task_id", handoff.task.task_id},
                      {"authority_root", handoff.provenance.authority_root}};
}

Draft start(const Task& task, const std::string& agent) {
  Draft draft;
  draft.handoff = {.handoff_id = "cp-1",
                   .task = task,
                   .producer = {agent},
                   .checkpoint = {"cp-1"},
                   .provenance = {"repository"}};
  draft.expectation_document = first_expectation(draft.handoff);
  return draft;
}

std::vector<Item> usual_pins(const Handoff& handoff) {
  std::vector<Item> items;
  for (const Constraint& constraint : handoff.retained_constraints) {
    if (constraint.binding == Binding::must)
      items.push_back({ItemKind::constraint, constraint.constraint_id});
  }
  const Aliases aliases(handoff);
  for (const Object& object : handoff.objects) {
    if (object.required == true)
      items.push_back({ItemKind::fact, std::string(aliases.resolve(object.object_id))});
  }
  return items;
}

Edits pin(Draft& draft, const std::vector<Item>& items) {
  Pinner pinner(draft);
  Edits edits;
  for (const Item& item : items) edits.push_back(pinner.pin(item));
  return edits;
}

Edit pin_probe(Draft& draft, const Probe& probe) {
  json::Object entry;
  const auto put = [&](const char* key, const auto& value) {
    if (value) entry.set(key, *value);
  };
  put("id", probe.id);
  put("object_id", probe.object_id);
  put("file", probe.file);
  put("pointer", probe.pointer);
  put("regex", probe.regex);
  put("timeout_s", probe.timeout_s);
  if (!probe.run.empty()) entry.set("run", probe.run);
  const auto is_same = [&](const json::Value& old) {
    return old["id"] == json::Value(probe.id) &&
           (probe.id || old["object_id"] == json::Value(probe.object_id));
  };
  return {put_entry(list_in(draft, "probes"), entry, is_same), "probe",
          probe.id.value_or(probe.object_id.value_or(""))};
}

Edit pin_key(Draft& draft, const TrustedKey& key) {
  const json::Object entry{{"name", key.name}, {"public_key", key.public_key}};
  const auto is_same = [&](const json::Value& old) { return old["name"].text() == key.name; };
  return {put_entry(list_in(draft, "trusted_keys"), entry, is_same), "key", key.name};
}

Edit pin_layer(Draft& draft, Layer layer) {
  return {put_text(list_in(draft, "require_layers"), info(layer).name), "layer",
          std::string(info(layer).name)};
}

Edit retire(Draft& draft, const Item& item, const std::string& reason,
            const std::optional<std::string>& by) {
  if (item.kind == ItemKind::file) return drop(draft, item);
  const PinKeys& keys = keys_for(item);
  erase_entries(draft, keys.pins, keys.id, item.id);
  record_retirement(draft, keys, {item.id, reason, by});
  if (item.kind == ItemKind::fact) erase_entries(draft, "probes", "object_id", item.id);

  if (item.kind != ItemKind::decision) {
    remove_item(draft.handoff, item);
  } else if (successor_of(draft.handoff, item.id) == nullptr) {
    // The contract has no way to remove a decision, so another one ends it.
    draft.handoff.decisions.push_back(
        {item.id + "-retired", text::format("{} no longer stands.", item.id), reason, item.id});
  }
  return {"retired", std::string(name_of(item.kind)), item.id};
}

std::optional<Edit> retire_setting(Draft& draft, const Retirement& retirement) {
  const std::string& name = retirement.id;
  const bool is_key = name == "producer" || name == "consumer" || name == "parent_checkpoint_id";
  if (is_key && !draft.expectation_document[name].is_null()) {
    document_of(draft).erase(name);
    record_retirement(draft, {"", "retired_keys", "key"}, retirement);
    return Edit{"retired", "the pin on", name};
  }
  if (erase_entries(draft, "probes", "id", name)) return Edit{"retired", "probe", name};
  if (erase_entries(draft, "trusted_keys", "name", name)) return Edit{"retired", "key", name};
  if (erase_entries(draft, "require_layers", "", name)) return Edit{"retired", "layer", name};
  return std::nullopt;
}

void start_task(Draft& draft, const Task& task) {
  Handoff& handoff = draft.handoff;
  handoff.task = task;
  handoff.objects.clear();
  handoff.decisions.clear();
  handoff.unresolved.clear();
  handoff.artifacts.clear();
  handoff.aliases.clear();
  handoff.provenance.edges.clear();
  for (const Probe& probe : draft.expectation.probes) {
    if (probe.object_id) erase_entries(draft, "probes", "object_id", *probe.object_id);
  }
  json::Object& document = document_of(draft);
  document.set("task_id", task.task_id);
  for (const char* const key :
       {"required_objects", "required_decisions", "required_unresolved", "parent_checkpoint_id"}) {
    document.erase(key);
  }
}

}  // namespace babelci::author
