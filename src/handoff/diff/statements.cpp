// Constraints, decisions, questions and artifacts: the lists whose ids must be unique.

#include <map>

#include "handoff/diff/comparison.hpp"

namespace babelci::diffing {
namespace {

const std::string& words_of(const Constraint& item) { return item.statement; }
const std::string& words_of(const Decision& item) { return item.choice; }
const std::string& words_of(const Question& item) { return item.statement; }
const std::string& words_of(const Artifact& item) { return item.digest; }

template <class Entry>
bool precedes(const Entry* a, const Entry* b) {
  return content_of(*a) < content_of(*b);
}

/// The different things that one id says. There are several only in a conflict.
template <class Entry>
std::vector<const Entry*> variants(const std::vector<Entry>& items, Indices entries) {
  std::vector<const Entry*> all;
  for (const std::uint32_t index : entries) all.push_back(&items[index]);
  std::sort(all.begin(), all.end(), precedes<Entry>);
  const auto same = [](const Entry* a, const Entry* b) { return !precedes(a, b); };
  all.erase(std::unique(all.begin(), all.end(), same), all.end());
  return all;
}

template <class Entry>
json::Value all_words(const std::vector<const Entry*>& items) {
  if (items.size() < 2) return items.empty() ? json::Value() : json::Value(words_of(*items[0]));
  json::Array words;
  for (const Entry* const item : items) words.emplace_back(words_of(*item));
  return words;
}

/// The rules for one list. `changed` gets two entries that differ.
template <class Entry>
struct Rules {
  ItemKind kind;
  const DiffRule* added;
  std::function<void(const Subject&, const Entry& was)> removed;
  std::function<void(const Subject&, const Entry& was, const Entry& is)> changed;
};

template <class Entry>
void compare_variants(Comparison& comparison, const Rules<Entry>& rules, const Subject& subject,
                      const std::vector<const Entry*>& was, const std::vector<const Entry*>& is) {
  if (was.size() < 2 && is.size() > 1) {
    comparison.add(rule("conflict-introduced"), subject, "several different entries share this id",
                   all_words(was), all_words(is));
  }
  if (was.empty()) {
    if (is.size() == 1) comparison.add(rules.added, subject, "added", nullptr, all_words(is));
    return;
  }
  if (is.empty()) return rules.removed(subject, *was.front());

  std::vector<const Entry*> lost;
  std::set_difference(was.begin(), was.end(), is.begin(), is.end(), std::back_inserter(lost),
                      precedes<Entry>);
  if (was.size() > 1 && is.size() == 1) {
    comparison.add(rule("conflict-resolved"), subject, "one entry is left", all_words(was),
                   all_words(is));
    if (lost.size() < was.size()) return;
  }
  if (!lost.empty()) {
    rules.changed(subject, *lost.front(), *is.front());
  } else if (was.size() > 1 && is.size() > was.size()) {
    comparison.add(rule("unclassified-change"), subject, "its conflict grew", all_words(was),
                   all_words(is));
  }
}

template <class Entry>
void compare_list(Comparison& comparison, std::vector<Entry> Handoff::*list,
                  const Rules<Entry>& rules) {
  const std::vector<Entry>& before = comparison.before.*list;
  const std::vector<Entry>& after = comparison.after.*list;
  const auto id = [](const Entry& item) { return std::string_view(id_of(item)); };
  pair_by_id(keys_of(before, id), keys_of(after, id), [&](auto name, Indices was, Indices is) {
    const bool one_each = was.size() == 1 && is.size() == 1;
    if (one_each && content_of(before[was[0]]) == content_of(after[is[0]])) return;
    const Subject subject = item_subject(rules.kind, name, was, is);
    const std::size_t found = comparison.changes.size();
    compare_variants(comparison, rules, subject, variants(before, was), variants(after, is));
    if (comparison.changes.size() == found && was.size() != is.size()) {
      comparison.add(rule("unclassified-change"), subject, "how often it is listed changed",
                     was.size(), is.size());
    }
  });
}

/// For each superseded id, the decisions that name it.
using Successors = std::map<std::string_view, std::map<std::string_view, const Decision*>>;

Successors successors_in(const Handoff& handoff) {
  Successors successors;
  for (const Decision& decision : handoff.decisions) {
    if (or_empty(decision.supersedes).empty()) continue;
    successors[*decision.supersedes].emplace(decision.decision_id, &decision);
  }
  return successors;
}

/// For each id, another decision that names it now and did not before.
std::map<std::string_view, const Decision*> newly_named(const Successors& before,
                                                        const Successors& after) {
  std::map<std::string_view, const Decision*> named;
  for (const auto& [target, decisions] : after) {
    const auto earlier = before.find(target);
    for (const auto& [id, decision] : decisions) {
      const bool is_new = earlier == before.end() || !earlier->second.contains(id);
      if (is_new && id != target) named.emplace(target, decision);
    }
  }
  return named;
}

}  // namespace

void compare_constraints(Comparison& comparison) {
  const auto removed = [&](const Subject& subject, const Constraint& was) {
    const bool retired = comparison.retired_constraints.contains(was.constraint_id);
    comparison.add(was.binding == Binding::should ? rule("should-constraint-removed")
                   : retired                      ? rule("must-constraint-retired")
                                                  : rule("must-constraint-removed"),
                   subject, retired ? "retired" : "removed", was.statement, nullptr);
  };
  const auto changed = [&](const Subject& subject, const Constraint& was, const Constraint& is) {
    const bool was_must = was.binding == Binding::must;
    if (was.statement != is.statement) {
      return comparison.add(
          was_must ? rule("must-constraint-modified") : rule("should-constraint-modified"), subject,
          "reworded", was.statement, is.statement);
    }
    if (was.binding != is.binding) {
      comparison.add(was_must ? rule("must-constraint-weakened") : rule("constraint-strengthened"),
                     subject, text::format("the binding of \"{}\" changed", is.statement),
                     name_of(was.binding), name_of(is.binding));
    }
    comparison.other(subject, "provenance", or_empty(was.provenance), or_empty(is.provenance));
  };
  compare_list(comparison, &Handoff::retained_constraints,
               {ItemKind::constraint, rule("constraint-added"), removed, changed});
}

void compare_decisions(Comparison& comparison) {
  const Successors successors = successors_in(comparison.after);
  const auto named_anew = newly_named(successors_in(comparison.before), successors);
  const NameIndex old_decisions = index_ids(comparison.before.decisions);
  const NameIndex old_questions = index_ids(comparison.before.unresolved);
  const NameIndex open_questions = index_ids(comparison.after.unresolved);
  const auto supersede = [&](const Subject& subject, const Decision& was, const Decision& by) {
    comparison.add(rule("decision-superseded"), subject,
                   text::format("superseded by {}: {}", by.decision_id, by.choice), was.choice,
                   nullptr);
  };

  const auto removed = [&](const Subject& subject, const Decision& was) {
    const auto named = successors.find(was.decision_id);
    if (named != successors.end()) return supersede(subject, was, *named->second.begin()->second);
    comparison.add(rule("decision-removed"), subject, "removed", was.choice, nullptr);
  };
  const auto changed = [&](const Subject& subject, const Decision& was, const Decision& is) {
    const std::string_view target = or_empty(is.supersedes);
    if (was.choice != is.choice) {
      if (target == is.decision_id && was.supersedes != is.supersedes) {
        comparison.add(rule("decision-superseded"), subject, "revised openly", was.choice,
                       is.choice);
      } else if (!named_anew.contains(is.decision_id)) {
        comparison.add(rule("decision-reversed"), subject, "changed without `supersedes`",
                       was.choice, is.choice);
      }
      return;
    }
    comparison.other(subject, "rationale", or_empty(was.rationale), or_empty(is.rationale));
    comparison.other(subject, "provenance", or_empty(was.provenance), or_empty(is.provenance));
    const bool shown_on_target =
        (target != is.decision_id && old_decisions.contains(target)) ||
        (old_questions.contains(target) && !open_questions.contains(target));
    if (!or_empty(was.supersedes).empty() || !shown_on_target) {
      comparison.other(subject, "supersedes", or_empty(was.supersedes), target);
    }
  };
  compare_list(comparison, &Handoff::decisions,
               {ItemKind::decision, rule("decision-added"), removed, changed});

  if (named_anew.empty()) return;
  pair_by_id(keys_of(comparison.before.decisions, &Decision::decision_id),
             keys_of(comparison.after.decisions, &Decision::decision_id),
             [&](std::string_view id, Indices was, Indices is) {
               const auto named = named_anew.find(id);
               if (was.empty() || is.empty() || named == named_anew.end()) return;
               supersede(item_subject(ItemKind::decision, id, was, is),
                         comparison.before.decisions[was[0]], *named->second);
             });
}

void compare_questions(Comparison& comparison) {
  const NameIndex answered = superseded_ids(comparison.after);
  const auto removed = [&](const Subject& subject, const Question& was) {
    const bool resolved = answered.contains(was.issue_id);
    comparison.add(resolved ? rule("unresolved-issue-resolved") : rule("unresolved-issue-dropped"),
                   subject, resolved ? "answered by a decision" : "removed", was.statement,
                   nullptr);
  };
  const auto changed = [&](const Subject& subject, const Question& was, const Question& is) {
    if (was.statement != is.statement) {
      comparison.add(rule("unresolved-issue-modified"), subject, "reworded", was.statement,
                     is.statement);
    } else {
      comparison.add(rule("unresolved-issue-modified"), subject, "`blocking` changed",
                     was.blocking.value_or(false), is.blocking.value_or(false));
    }
  };
  compare_list(comparison, &Handoff::unresolved,
               {ItemKind::question, rule("unresolved-issue-added"), removed, changed});
}

void compare_artifacts(Comparison& comparison) {
  const auto removed = [&](const Subject& subject, const Artifact& was) {
    comparison.add(rule("artifact-removed"), subject, "removed", was.digest, nullptr);
  };
  const auto changed = [&](const Subject& subject, const Artifact& was, const Artifact& is) {
    if (was.digest != is.digest) {
      comparison.add(rule("artifact-changed"), subject, "its digest changed", was.digest,
                     is.digest);
    }
    comparison.other(subject, "role", or_empty(was.role), or_empty(is.role));
  };
  compare_list(comparison, &Handoff::artifacts,
               {ItemKind::file, rule("artifact-added"), removed, changed});
}

}  // namespace babelci::diffing
