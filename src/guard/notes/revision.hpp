#pragma once

#include <set>

#include "guard/notes/compile.hpp"

/// Bringing a contract up to date with the notes. Under the comment `$setup`, a contract lists what
/// it was offered, so that a rule which the owner declined, ended or edited is left that way.
namespace babelci::notes {

struct Change {
  enum class Kind : std::uint8_t { rule, stale_rule, pack, exemption, stale_exemption };

  Kind kind;
  std::string id;  ///< The rule's, or the pack's name.
  /// The rule or the exception. A rule replaces the one that has its id.
  json::Value value{};
  /// Where the notes give cause for it.
  std::string file{};
  std::size_t line = 0;
  std::string text{};
  bool is_accepted = true;
};

struct Revision {
  std::vector<Change> changes;
  json::Value base;  ///< The contract, with no more than line numbers and `$setup` renewed.
};

/// `contract` must be a valid one. Rules that came from a note in `unread` are left alone.
Revision revise(json::Value contract, std::span<const Compiled> sentences,
                std::span<const Exemption> exemptions, std::span<const Error> unread);

/// The contract with the accepted changes.
json::Value revised(const Revision& revision);

bool is_set_up(const json::Value& contract);

/// The contract without all that `revise` put there and the owner has not edited.
json::Value without_setup(json::Value contract);

/// Whether nothing is left in it but its version.
bool is_blank(const json::Value& contract);

/// What a note says now.
class Wording {
 public:
  explicit Wording(std::string_view note);

  /// Whether the sentence that this rule was made from is still there, and still means the same.
  bool says(std::string_view sentence, std::string_view rule_id) const;

 private:
  std::string letters_;
  std::set<std::string> understood_;
};

}  // namespace babelci::notes
