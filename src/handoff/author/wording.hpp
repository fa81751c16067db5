#pragma once

#include <optional>
#include <string_view>

/// The English cues by which `import` sorts a note. They only ever propose.
namespace babelci::author {

enum class Reading {
  must,
  should,
  decision,
  question,
  blocker,
  progress,
  next_step,
  dead_end,
  unclassified
};

std::string_view name_of(Reading reading);

inline bool is_rule(std::optional<Reading> reading) {
  return reading == Reading::must || reading == Reading::should;
}

/// What a section with this heading or tag holds. Empty when the heading says nothing about it.
std::optional<Reading> reading_of_heading(std::string_view heading);

/// The same for a line that starts with its own label, as "Next: ship it" does.
std::optional<Reading> reading_of_label(std::string_view line);

/// Whether a heading is only a section's name, as "Key decisions" is and "Decision 2: SQL" is not.
bool is_only_a_label(std::string_view heading);

/// Whether a heading is one of a series: "2. Deploy", "Step 3".
bool is_numbered(std::string_view heading);

/// MUST for "Never ...", SHOULD for "Prefer ...", also behind a label such as "Git: ".
std::optional<Reading> reading_of_sentence(std::string_view sentence);

/// Whether it shouts FORBIDDEN, which binds under any heading.
bool forbids_outright(std::string_view sentence);

/// Whether the items under this label lose their meaning without it, as under "Never:".
bool is_lead_in(std::string_view label);

/// Whether a label only points at its list, as "Follow these rules:" does.
bool only_points(std::string_view label);

/// Whether a label may turn what stands under it into a prohibition, as "Banned" does.
bool negates(std::string_view label);

/// Whether it starts with a Never or a Do not of its own.
bool prohibits(std::string_view sentence);

/// "(none)", "N/A" and the like.
bool says_nothing(std::string_view text);

/// The text behind "Why:" or "Rationale:", if it starts so.
std::optional<std::string_view> reason_in(std::string_view text);

std::size_t word_count(std::string_view text);

/// The share of their words that two texts have in common, from 0 to 1.
double likeness(std::string_view a, std::string_view b);

}  // namespace babelci::author
