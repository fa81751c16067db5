#pragma once

#include "babelci/json.hpp"
#include "guard/shell/reading.hpp"

namespace babelci::notes {

/// A limit that the user set in a prompt.
struct Reminder {
  json::Value rule;   ///< As the contract would hold it.
  std::string words;  ///< The user's own.
  std::string topic;  ///< The start of the word by which a later prompt would speak of it.
};

std::vector<Reminder> reminders_in(std::string_view prompt, const shell::Surroundings& around);

/// Whether the prompt asks for, or allows, what the topic names. In doubt it does, since a limit
/// that ends early costs less than one that outstays its welcome.
bool lifts(std::string_view prompt, std::string_view topic);

}  // namespace babelci::notes
