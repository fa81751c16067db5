#pragma once

#include <optional>

#include "babelci/json.hpp"
#include "guard/notes/ban.hpp"
#include "guard/shell/reading.hpp"

namespace babelci::notes {

/// A ban as a rule of the contract, with its example, but as yet with no id and no source.
std::optional<json::Object> draft_rule(const Ban& ban, const std::string& folder,
                                       const shell::Surroundings& around);

}  // namespace babelci::notes
