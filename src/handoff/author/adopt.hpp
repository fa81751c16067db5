#pragma once

#include <set>

#include "handoff/author/edit.hpp"
#include "handoff/author/import.hpp"

namespace babelci::author {

/// The format has no list for these, so each is an optional fact of its own kind.
struct StateKind {
  Reading reading;
  std::string_view kind;
  char letter;  ///< Starts its id.
};

inline constexpr StateKind next_step_kind{Reading::next_step, "next-step", 'N'};
inline constexpr StateKind dead_end_kind{Reading::dead_end, "dead-end", 'X'};
inline constexpr StateKind progress_kind{Reading::progress, "progress", 'P'};
inline constexpr StateKind state_kinds[] = {next_step_kind, dead_end_kind, progress_kind};

/// The name of a note that is no file. Two such notes are not versions of each other.
inline constexpr std::string_view piped_note = "standard input";

struct Note {
  std::string file;  ///< As the handoff names it.
  std::vector<Proposal> statements;
  /// Those to record, as indices. None may be unclassified.
  std::vector<std::size_t> chosen;
};

struct Adoption {
  Edits edits;  ///< One for each chosen statement.
  /// What became of items that an earlier import of the file recorded and that it no longer holds.
  std::vector<std::string> notes;
};

/// Records the chosen statements, each in place of its earlier wording. `handed_on` holds the ids
/// of committed constraints and decisions: such a MUST stays, and such a decision is superseded.
Adoption adopt(Draft& draft, const Note& note, const std::set<std::string>& handed_on);

}  // namespace babelci::author
