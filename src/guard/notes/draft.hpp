#pragma once

#include <optional>

#include "babelci/json.hpp"
#include "guard/notes/ban.hpp"
#include "guard/shell/reading.hpp"

namespace babelci::notes {

/// The globs for a path that a note in `folder` names. None when it names nothing that a rule could
/// safely cover. A name that is not in that folder is taken to mean any folder below it.
Words globs_for(std::string path, const std::string& folder, const shell::Surroundings& around);

/// A ban as a rule of the contract, with its example, but as yet with no id and no source.
std::optional<json::Object> draft_rule(const Ban& ban, const std::string& folder,
                                       const shell::Surroundings& around);

/// Appends to one of a rule's lists, unless the entry is there.
void add_to(json::Object& rule, std::string_view key, const json::Value& entry);

/// What a rule does, in a few words: "block `git add -A`".
std::string describe_rule(const json::Value& rule);

}  // namespace babelci::notes
