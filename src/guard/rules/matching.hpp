#pragma once

#include "guard/rules/path_match.hpp"

namespace babelci::guard {

/// One place in an action where a rule's matchers hold.
struct Hit {
  Match match;
  const shell::Step* step;    ///< Null when the rule looks only at the call as a whole.
  const shell::Write* write;  ///< Null when it does not look at paths.
};

/// An action, read once, to be held against many rules.
class Subject {
 public:
  Subject(const Action& action, const shell::Surroundings& surroundings,
          bool only_steps_in_project = false);

  std::vector<Hit> hits(const Rule& rule);
  /// Under `"default": "block"`: how surely some allowing rule covers the step.
  Match granted(const shell::Step& step, const std::vector<Rule>& rules);
  /// The same for two calls that a `once` rule must take for one.
  std::string identity(const Rule& rule, const Hit& hit, const std::string& key) const;
  /// A short description without values that could be secret, fit for the journal.
  std::string summary(const shell::Step* step) const;

  const Action& action;
  const ToolKind kind;
  const shell::Reading reading;
  PathMatcher paths;

 private:
  bool call_matches(const Rule& rule, Purpose purpose) const;

  const shell::Surroundings& surroundings_;
};

/// The first example that its rule gets wrong, as an Error.
Status check_examples(const Contract& contract, const shell::Surroundings& surroundings);

}  // namespace babelci::guard
