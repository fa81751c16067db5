#include <utility>

#include "core/text/text.hpp"
#include "handoff/author/edit.hpp"
#include "handoff/model/claim.hpp"
#include "handoff/model/items.hpp"

namespace babelci::author {
namespace {

/// The same content gets the same id on every branch. It grows past an id that is taken.
template <class IsTaken>
std::string derive_id(char letter, std::string_view content, IsTaken is_taken) {
  constexpr std::size_t usual_digits = 6;
  const std::string hex = crypto::sha256(content).hex();
  std::string id = text::format("{}-{}", letter, hex.substr(0, usual_digits));
  for (std::size_t next = usual_digits; is_taken(id); ++next) id += hex[next % hex.size()];
  return id;
}

/// The item that this statement is already recorded as: by its id if one was chosen.
template <class Item>
Item* recorded(std::vector<Item>& items, const Statement& statement, std::string Item::*words) {
  if (statement.id) return find_id(items, *statement.id);
  const auto found = std::find_if(items.rbegin(), items.rend(),
                                  [&](const Item& item) { return item.*words == statement.text; });
  return found == items.rend() ? nullptr : &*found;
}

Edit id_in_use(const Item& item, std::string_view other_way) {
  return Edit::refused(text::format("{} already says something else", item.label()),
                       text::format("Choose another --id, or {}.", other_way));
}

/// Decisions and questions share their ids, since an answer takes over its question's.
bool is_decision_or_question(const Handoff& handoff, const std::string& id) {
  return find_id(handoff.decisions, id) != nullptr || find_id(handoff.unresolved, id) != nullptr;
}

Edit repeat_decision(const Handoff& handoff, Decision& same,
                     const std::optional<std::string>& why) {
  if (const Decision* const later = successor_of(handoff, same.decision_id)) {
    return Edit::refused(text::format("that was decision {}, and {} has superseded it",
                                      same.decision_id, later->decision_id),
                         text::format("To go back to it, add --supersedes {}.",
                                      text::shell_word(later->decision_id)));
  }
  const bool new_reason = why && why != same.rationale;
  if (new_reason) same.rationale = why;
  return {new_reason ? "updated" : "unchanged", "decision", same.decision_id};
}

Edit supersede(Draft& draft, const Statement& statement, const std::optional<std::string>& why,
               const std::string& target) {
  Handoff& handoff = draft.handoff;
  if (const Decision* const later = successor_of(handoff, target)) {
    if (later->choice == statement.text) return {"unchanged", "decision", later->decision_id};
    return Edit::refused(
        text::format("{} has already superseded {}", later->decision_id, target),
        text::format("Use --supersedes {}.", text::shell_word(later->decision_id)));
  }
  const auto is_taken = [&](const std::string& id) { return is_decision_or_question(handoff, id); };
  if (statement.id && is_taken(*statement.id)) {
    return id_in_use({ItemKind::decision, *statement.id}, "leave --id out");
  }
  const std::string id =
      statement.id.value_or(derive_id('D', statement.text + '\0' + target, is_taken));
  handoff.decisions.push_back({id, statement.text, why, target, statement.source});
  return {"added", "decision", id, "it supersedes " + target};
}

void add_source(Handoff& handoff, const std::string& source) {
  const Aliases aliases(handoff);
  const std::string_view node = aliases.resolve(source);
  std::vector<Link>& edges = handoff.provenance.edges;
  const auto leaves_it = [&](const Link& edge) { return edge.from == node; };
  if (node != handoff.provenance.authority_root &&
      std::none_of(edges.begin(), edges.end(), leaves_it)) {
    edges.push_back({std::string(node), handoff.provenance.authority_root});
  }
}

/// The object that records a fact, given the one that it replaces, if any.
Object object_for(const std::string& id, const Fact& fact, const Object* old,
                  const std::string& producer) {
  Object object{id, fact.kind.value_or("fact"), CanonicalValue::of(fact.value),
                fact.source.value_or("stated by " + producer),
                fact.required ? std::optional(true) : std::nullopt};
  const std::optional<FactClaim> old_claim = old != nullptr ? read_claim(*old) : std::nullopt;
  if (old != nullptr && !old_claim && !fact.kind) object.kind = old->kind;
  // The old source and the old confidence vouched for the old value only.
  const bool same_value =
      old_claim ? old_claim->value == fact.value : old != nullptr && old->value == object.value;
  if (same_value && !fact.source) object.provenance = old->provenance;
  const bool stays_a_claim = same_value && old_claim;
  if (!stays_a_claim && !fact.basis && !fact.score) return object;

  FactClaim claim = stays_a_claim ? *old_claim : FactClaim{fact.value};
  if (fact.basis) claim.basis = *fact.basis;
  if (fact.score) claim.score = fact.score;
  object.kind = claim_kind;
  object.value = CanonicalValue::of(claim.to_json());
  return object;
}

std::string former_value(const Object& old) {
  const std::optional<FactClaim> claim = read_claim(old);
  return "it was " + text::excerpt(json::compact(claim ? claim->value : old.value.parse()), 60) +
         (claim ? text::format(" [{}]", claim->confidence()) : "");
}

}  // namespace

Edit add_constraint(Draft& draft, const Statement& statement, Binding binding) {
  std::vector<Constraint>& all = draft.handoff.retained_constraints;
  if (Constraint* const same = recorded(all, statement, &Constraint::statement)) {
    if (same->statement != statement.text) {
      return id_in_use({ItemKind::constraint, same->constraint_id},
                       same->binding == Binding::must
                           ? "have the owner end it with `babelci retire`"
                           : "`babelci drop` it first");
    }
    const bool strengthens = binding == Binding::must && same->binding == Binding::should;
    if (strengthens) same->binding = binding;
    return {strengthens ? "updated" : "unchanged", std::string(name_of(same->binding)),
            same->constraint_id};
  }
  // A retired id is never used again, or its old retirement would excuse a new loss.
  const auto retired = [&](const std::string& id) {
    return times_retired(draft.expectation, {ItemKind::constraint, id}) != 0;
  };
  if (statement.id && retired(*statement.id)) {
    return Edit::refused(text::format("the id {} was retired", *statement.id),
                         "Choose another --id.");
  }
  const auto is_taken = [&](const std::string& id) {
    return retired(id) || find_id(all, id) != nullptr;
  };
  all.push_back({statement.id.value_or(derive_id('C', statement.text, is_taken)), statement.text,
                 binding, statement.source});
  return {"added", std::string(name_of(binding)), all.back().constraint_id};
}

Edit add_question(Draft& draft, const Statement& statement, bool blocking) {
  Handoff& handoff = draft.handoff;
  if (Question* const same = recorded(handoff.unresolved, statement, &Question::statement)) {
    if (same->statement != statement.text) {
      return id_in_use({ItemKind::question, same->issue_id}, "`babelci drop` it first");
    }
    const bool now_blocks = blocking && same->blocking != true;
    if (now_blocks) same->blocking = true;
    return {now_blocks ? "updated" : "unchanged", "question", same->issue_id};
  }
  const std::string id =
      statement.id.value_or(derive_id('Q', statement.text, [&](const auto& candidate) {
        return find_id(handoff.unresolved, candidate) != nullptr;
      }));
  if (find_id(handoff.decisions, id) != nullptr) {
    if (statement.id) return id_in_use({ItemKind::decision, id}, "leave --id out");
    return {"unchanged", "question", id, "it has been answered; choose an --id to ask it again"};
  }
  handoff.unresolved.push_back({id, statement.text, blocking ? std::optional(true) : std::nullopt});
  return {"added", "question", id};
}

Edit add_decision(Draft& draft, const Statement& statement, const std::optional<std::string>& why,
                  const std::optional<std::string>& supersedes) {
  Handoff& handoff = draft.handoff;
  if (supersedes) {
    const Item target{ItemKind::decision, *supersedes};
    if (is_listed(handoff, target) || is_pinned(draft.expectation, target)) {
      return supersede(draft, statement, why, *supersedes);
    }
    return resolve(draft, *supersedes, statement.text, why);
  }
  if (Decision* const same = recorded(handoff.decisions, statement, &Decision::choice)) {
    if (same->choice == statement.text) return repeat_decision(handoff, *same, why);
    return id_in_use({ItemKind::decision, same->decision_id}, "replace it with --supersedes");
  }
  const auto is_taken = [&](const std::string& id) { return is_decision_or_question(handoff, id); };
  if (statement.id && is_taken(*statement.id)) {
    return id_in_use({ItemKind::question, *statement.id}, "answer it with `babelci resolve`");
  }
  const std::string id = statement.id.value_or(derive_id('D', statement.text, is_taken));
  handoff.decisions.push_back({id, statement.text, why, std::nullopt, statement.source});
  return {"added", "decision", id};
}

Edit resolve(Draft& draft, const std::string& question_id, const std::string& answer,
             const std::optional<std::string>& why) {
  Handoff& handoff = draft.handoff;
  if (const Decision* const earlier = find_id(handoff.decisions, question_id)) {
    if (earlier->choice == answer) return {"unchanged", "question", question_id};
    return Edit::refused(
        text::format("{} is a decision already", question_id),
        text::format("Replace it with `babelci add decision TEXT --supersedes {}`.",
                     text::shell_word(question_id)));
  }
  const Question* const question = find_id(handoff.unresolved, question_id);
  if (question == nullptr && !is_pinned(draft.expectation, {ItemKind::question, question_id})) {
    return Edit::refused(text::format("the handoff has no question or decision '{}'", question_id),
                         "`babelci brief` shows each item's id.");
  }
  // An answer such as "Yes." means nothing without its question.
  std::vector<std::string> reasons;
  if (question != nullptr) reasons.push_back("Answers: " + question->statement);
  if (why) reasons.push_back(*why);
  handoff.decisions.push_back(
      {question_id, answer,
       reasons.empty() ? std::nullopt : std::optional(text::join(reasons, " ")), question_id});
  erase_id(handoff.unresolved, question_id);
  return {"resolved", "question", question_id};
}

Edit add_fact(Draft& draft, const Fact& fact) {
  Handoff& handoff = draft.handoff;
  const Aliases aliases(handoff);
  const std::string id(aliases.resolve(fact.key));
  const auto is_this = [&](const Object& object) {
    return aliases.resolve(object.object_id) == id;
  };
  std::vector<Object>& all = handoff.objects;
  const auto first = std::find_if(all.begin(), all.end(), is_this);
  Object updated =
      object_for(id, fact, first == all.end() ? nullptr : &*first, handoff.producer.agent);
  if (first == all.end()) {
    add_source(handoff, updated.provenance);
    all.push_back(std::move(updated));
    return {"added", "fact", id};
  }
  for (const Object& object : all) {
    if (is_this(object) && object.required == true) updated.required = true;
  }
  const auto rivals = std::remove_if(first + 1, all.end(), is_this);
  if (rivals == all.end() && content_of(*first) == content_of(updated))
    return {"unchanged", "fact", id};
  const std::string note = first->value == updated.value ? "" : former_value(*first);
  all.erase(rivals, all.end());
  add_source(handoff, updated.provenance);
  *first = std::move(updated);
  return {"updated", "fact", id, note};
}

void link_source(Handoff& handoff, const std::string& id, const std::string& source) {
  std::erase_if(handoff.provenance.edges, [&](const Link& edge) { return edge.from == id; });
  handoff.provenance.edges.push_back({id, source});
  add_source(handoff, source);
}

Edit add_file(Draft& draft, const std::string& path, const std::string& digest) {
  Artifact* const listed = find_id(draft.handoff.artifacts, path);
  if (listed == nullptr) {
    draft.handoff.artifacts.push_back({path, digest});
    return {"added", "file", path};
  }
  return {std::exchange(listed->digest, digest) == digest ? "unchanged" : "updated", "file", path};
}

}  // namespace babelci::author
