#pragma once

#include <optional>
#include <string_view>

/// The English cues by which `import` sorts a note. They only ever propose.
namespace babelci::author {

enum class Reading { must, should, decision, question, blocker, unclassified };

/// What a section with this heading or tag holds. Empty when the heading says nothing about it.
std::optional<Reading> reading_of_heading(std::string_view heading);

/// Whether a heading is only a section's name, as "Key decisions" is and "Decision 2: SQL" is not.
bool is_only_a_label(std::string_view heading);

/// MUST for "Never ...", SHOULD for "Prefer ...", also behind a label such as "Git: ".
std::optional<Reading> reading_of_sentence(std::string_view sentence);

/// Whether the items under this label lose their meaning without it, as under "Never:".
bool is_lead_in(std::string_view label);

/// Whether a label may turn what stands under it into a prohibition, as "Banned" does.
bool negates(std::string_view label);

/// "(none)", "N/A" and the like.
bool says_nothing(std::string_view text);

/// The text behind "Why:" or "Rationale:", if it starts so.
std::optional<std::string_view> reason_in(std::string_view text);

std::size_t word_count(std::string_view text);

}  // namespace babelci::author
