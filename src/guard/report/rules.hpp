#pragma once

#include "core/report/style.hpp"
#include "guard/rules/listing.hpp"

namespace babelci::report {

/// The rules of one project.
struct RuleList {
  std::string contract;  ///< Its file, as named from here.
  std::vector<guard::ListedRule> rules;
  /// The id and the words of each constraint of the handoff.
  std::vector<std::pair<std::string, std::string>> constraints{};
};

/// What a rule does, in a few words: "blocks `git push` on main".
std::string rule_phrase(const guard::Rule& rule);

std::string rules_text(const std::vector<RuleList>& lists, const Style& style);
json::Value rules_json(const std::vector<RuleList>& lists);

}  // namespace babelci::report
