#include "handoff/author/adopt.hpp"

#include <algorithm>
#include <map>

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "handoff/model/items.hpp"

namespace babelci::author {
namespace {

/// An item that an earlier import took from the same file.
struct Imported {
  Item item;
  std::string text;
  std::string source;
  Reading reading;
};

const StateKind* state_kind(Reading reading) {
  const auto* const found = std::find_if(std::begin(state_kinds), std::end(state_kinds),
                                         [&](const auto& one) { return one.reading == reading; });
  return found == std::end(state_kinds) ? nullptr : found;
}

/// The file in a source such as `AGENTS.md:12`.
std::string_view file_of(std::string_view source) {
  const std::size_t colon = source.find_last_not_of("0123456789");
  return colon != std::string_view::npos && source[colon] == ':' ? source.substr(0, colon) : source;
}

std::vector<Imported> imported_from(const Handoff& handoff, std::string_view file) {
  std::vector<Imported> all;
  const auto add = [&](Item item, std::string_view words, std::string_view source, Reading as) {
    if (file_of(source) == file)
      all.push_back({std::move(item), std::string(words), std::string(source), as});
  };
  for (const Constraint& one : handoff.retained_constraints) {
    add({ItemKind::constraint, one.constraint_id}, one.statement, or_empty(one.provenance),
        one.binding == Binding::must ? Reading::must : Reading::should);
  }
  const NameIndex superseded = superseded_ids(handoff);
  for (const Decision& one : handoff.decisions) {
    if (superseded.contains(one.decision_id)) continue;
    add({ItemKind::decision, one.decision_id}, one.choice, or_empty(one.provenance),
        Reading::decision);
  }
  std::map<std::string_view, std::string_view> sources;
  for (const Link& edge : handoff.provenance.edges) sources.emplace(edge.from, edge.to);
  for (const Question& one : handoff.unresolved)
    add({ItemKind::question, one.issue_id}, one.statement, sources[one.issue_id],
        Reading::question);
  for (const Object& one : handoff.objects) {
    for (const StateKind& kind : state_kinds) {
      if (one.kind != kind.kind || one.required == true) continue;
      add({ItemKind::fact, one.object_id}, one.value.parse().text(), one.provenance, kind.reading);
    }
  }
  return all;
}

class Adopter {
 public:
  Adopter(Draft& draft, const Note& note, const std::set<std::string>& handed_on)
      : draft_(draft), note_(note), file_(utf8::prefix(note.file, 240)), handed_on_(handed_on) {}

  Adoption run() {
    pair_rewordings();
    for (const std::size_t index : note_.chosen) {
      const Proposal& proposal = note_.statements[index];
      const auto earlier = reworded_.find(index);
      Edit edit =
          earlier == reworded_.end() ? record(proposal) : replace(earlier->second, proposal);
      // An old note may repeat a decision that has been superseded since.
      if (edit.refusal)
        edit = {"skipped", "line", std::to_string(proposal.line), edit.refusal->message};
      result_.edits.push_back(std::move(edit));
    }
    for (const Imported& gone : gone_) forget(gone);
    order_state();
    return std::move(result_);
  }

 private:
  std::string source_of(const Proposal& proposal) const {
    return text::format("{}:{}", file_, proposal.line);
  }

  /// A new statement rewords the vanished item that is most like it, or else the one on its line.
  void pair_rewordings() {
    std::set<std::string_view> present;
    for (const Proposal& proposal : note_.statements) present.insert(proposal.text);
    std::set<std::string> known;
    for (Imported& one : imported_from(draft_.handoff, file_)) {
      known.insert(one.text);
      if (!present.contains(one.text)) gone_.push_back(std::move(one));
    }
    if (file_ == piped_note) return;
    std::vector<std::size_t> fresh;
    std::copy_if(note_.chosen.begin(), note_.chosen.end(), std::back_inserter(fresh),
                 [&](std::size_t index) { return !known.contains(note_.statements[index].text); });
    // Beyond this many pairs the note is another one, and only lines are compared.
    if (fresh.size() * gone_.size() <= 40'000) {
      std::erase_if(gone_, [&](const Imported& was) { return pair_by_words(was, fresh); });
    }
    std::multimap<std::string, std::size_t> by_source;
    for (const std::size_t index : fresh)
      by_source.emplace(source_of(note_.statements[index]), index);
    std::erase_if(gone_, [&](const Imported& was) {
      std::optional<std::size_t> last;
      for (auto [one, end] = by_source.equal_range(was.source); one != end; ++one) {
        if (may_reword(was, one->second)) last = one->second;
      }
      return last && reworded_.emplace(*last, was).second;
    });
  }

  bool pair_by_words(const Imported& was, const std::vector<std::size_t>& fresh) {
    std::pair<double, std::size_t> best{0, 0};
    for (const std::size_t index : fresh) {
      if (may_reword(was, index))
        best = std::max(best, {likeness(was.text, note_.statements[index].text), index});
    }
    return best.first > 0.5 && reworded_.emplace(best.second, was).second;
  }

  bool may_reword(const Imported& was, std::size_t index) const {
    return family_of(was.reading) == family_of(note_.statements[index].reading) &&
           !reworded_.contains(index);
  }

  static Reading family_of(Reading reading) {
    if (is_rule(reading)) return Reading::must;
    return reading == Reading::blocker ? Reading::question : reading;
  }

  Edit record(const Proposal& proposal, const std::optional<std::string>& supersedes = {}) {
    const Statement statement{proposal.text, std::nullopt, source_of(proposal)};
    if (const StateKind* const kind = state_kind(proposal.reading))
      return record_state(*kind, proposal.text);
    if (is_rule(proposal.reading)) {
      return add_constraint(draft_, statement,
                            proposal.reading == Reading::must ? Binding::must : Binding::should);
    }
    if (proposal.reading == Reading::decision) {
      return add_decision(draft_, statement,
                          proposal.why.empty() ? std::nullopt : std::optional(proposal.why),
                          supersedes);
    }
    Edit edit = add_question(draft_, statement, proposal.reading == Reading::blocker);
    // A question has no key for its source, so an edge holds it.
    if (edit.action == "added") link_source(draft_.handoff, edit.id, *statement.source);
    return edit;
  }

  /// Its source names no line, so that steps can move up the list without showing as changes.
  Edit record_state(const StateKind& kind, const std::string& words) {
    const std::string id =
        text::format("{}-{}", kind.letter, crypto::sha256(words).hex().substr(0, 8));
    places_.emplace(id, places_.size());
    Edit edit = find_id(draft_.handoff.objects, id) != nullptr
                    ? Edit{"unchanged", "", id}
                    : add_fact(draft_, {id, words, file_, false, std::string(kind.kind)});
    edit.kind = name_of(kind.reading);
    return edit;
  }

  Edit replace(const Imported& was, const Proposal& proposal) {
    const bool is_held =
        is_pinned(draft_.expectation, was.item) || handed_on_.contains(was.item.id);
    if (was.reading == Reading::decision && is_held) return replaced(record(proposal, was.item.id));
    if (is_pinned(draft_.expectation, was.item) || (was.reading == Reading::must && is_held)) {
      result_.notes.push_back(text::format(
          "{} rewords {} {}, which stays until the owner runs `babelci retire {} --reason TEXT`.",
          source_of(proposal), name_of(was.reading), was.item.id, text::shell_word(was.item.id)));
      return record(proposal);
    }
    const Decision* const earlier = find_id(draft_.handoff.decisions, was.item.id);
    // Taking it out would bring back the decision that it superseded.
    if (earlier != nullptr && earlier->supersedes) return replaced(record(proposal, was.item.id));
    remove(was);
    if (state_kind(was.reading) == nullptr) {
      result_.notes.push_back(text::format("{} replaces {} {}: {}", source_of(proposal),
                                           name_of(was.reading), was.item.id, was.text));
    }
    return replaced(record(proposal));
  }

  static Edit replaced(Edit edit) {
    if (edit.action == "added") edit.action = "replaced";
    return edit;
  }

  void remove(const Imported& was) {
    remove_item(draft_.handoff, was.item);
    if (was.item.kind != ItemKind::question) return;
    std::erase_if(draft_.handoff.provenance.edges,
                  [&](const Link& edge) { return edge.from == was.item.id; });
  }

  /// Steps and progress describe a moment. The rest holds until someone ends it.
  void forget(const Imported& gone) {
    const bool is_passing = gone.reading == Reading::next_step || gone.reading == Reading::progress;
    if (!is_passing || is_pinned(draft_.expectation, gone.item)) return;
    remove(gone);
    result_.notes.push_back(text::format("Dropped {} {}, which {} no longer holds: {}",
                                         name_of(gone.reading), gone.item.id, file_,
                                         text::excerpt(gone.text, 60)));
  }

  /// Steps keep the note's order, in the places that they already take.
  void order_state() {
    std::vector<Object*> slots;
    std::vector<Object> steps;
    for (Object& object : draft_.handoff.objects) {
      if (!places_.contains(object.object_id)) continue;
      slots.push_back(&object);
      steps.push_back(object);
    }
    std::stable_sort(steps.begin(), steps.end(), [&](const Object& a, const Object& b) {
      return places_.at(a.object_id) < places_.at(b.object_id);
    });
    for (std::size_t i = 0; i < slots.size(); ++i) *slots[i] = std::move(steps[i]);
  }

  Draft& draft_;
  const Note& note_;
  const std::string file_;
  const std::set<std::string>& handed_on_;
  std::vector<Imported> gone_;
  std::map<std::size_t, Imported> reworded_;
  std::map<std::string, std::size_t> places_;
  Adoption result_;
};

}  // namespace

Adoption adopt(Draft& draft, const Note& note, const std::set<std::string>& handed_on) {
  return Adopter(draft, note, handed_on).run();
}

}  // namespace babelci::author
