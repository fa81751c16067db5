#pragma once

#include <optional>
#include <string>
#include <vector>

#include "handoff/author/item.hpp"

/// Edits as pure functions. None seals: `finish` does, once, and refuses an edit that would make
/// the handoff fail.
namespace babelci::author {

/// What the authoring commands work on.
struct Draft {
  Handoff handoff;
  Expectation expectation;
  /// The expectation as it was written, so that an edit keeps its comments. Null when there is
  /// none.
  json::Value expectation_document;
};

/// What an edit did, or why it would not.
struct Edit {
  std::string action;  ///< "added", "updated", "unchanged", "dropped" and so on.
  std::string kind;    ///< "MUST", "decision", "fact" and so on.
  std::string id;
  std::string note{};
  /// Set when the request was understood and the answer is no.
  std::optional<Error> refusal{};

  static Edit refused(std::string reason, std::string cure) {
    return {"refused", "", "", "", Error{std::move(reason), std::move(cure)}};
  }
};

using Edits = std::vector<Edit>;

/// A constraint, a decision or a question to record.
struct Statement {
  std::string text;
  std::optional<std::string> id{};  ///< By default derived from the text.
  std::optional<std::string> source{};
};

Edit add_constraint(Draft& draft, const Statement& statement, Binding binding);
Edit add_question(Draft& draft, const Statement& statement, bool blocking);
Edit add_decision(Draft& draft, const Statement& statement, const std::optional<std::string>& why,
                  const std::optional<std::string>& supersedes);
Edit resolve(Draft& draft, const std::string& question_id, const std::string& answer,
             const std::optional<std::string>& why);

struct Fact {
  std::string key;
  json::Value value;
  std::optional<std::string> source{};  ///< By default the producer's own word.
  bool required = false;
  std::optional<std::string> kind{};  ///< By default the one that it has, or "fact".
  /// Either makes it a claim. A claim keeps those that it has for as long as its value stays.
  std::optional<std::string_view> basis{};
  std::optional<double> score{};
};

Edit add_fact(Draft& draft, const Fact& fact);
/// Records where an item came from, and links that source to the root.
void link_source(Handoff& handoff, const std::string& id, const std::string& source);
Edit add_file(Draft& draft, const std::string& path, const std::string& digest);
Edit drop(Draft& draft, const Item& item);

/// Puts back each pinned constraint whose words the expectation holds.
Edits restore_pins(Draft& draft);
/// Copies each pinned item that the draft lacks or has changed from a handoff that has it as
/// pinned.
std::vector<Item> restore_pinned_items(Draft& draft, const Handoff& other);
/// Copies these items back from an earlier handoff; with none named, all whose loss diff refuses.
Result<Edits> restore_from(Draft& draft, const Handoff& earlier,
                           const std::vector<std::string>& typed);

/// What an earlier expectation pinned and this one does not, where the handoff has it and it was
/// not retired.
std::vector<Item> vanished_pins(const Handoff& handoff, const Expectation& expectation,
                                const Expectation& earlier);
Edits restore_vanished_pins(Draft& draft, const Expectation& earlier);

struct Finished {
  Handoff handoff;
  bool changed = false;
  std::vector<std::string> notes{};
  std::optional<Error> refusal{};
};

/// The refusal to edit a handoff whose seal is broken, since sealing again would hide that.
std::optional<Error> refuse_broken_seal(const Handoff& handoff);

/// Seals the edited handoff, and drops the authorities and the receipt that no longer fit.
Result<Finished> finish(const Draft& before, const Draft& after);

}  // namespace babelci::author
