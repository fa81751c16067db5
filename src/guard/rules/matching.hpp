#pragma once

#include <set>

#include "guard/rules/path_match.hpp"

namespace babelci::guard {

/// One place in an action where a rule's matchers hold.
struct Hit {
  Match match;
  const shell::Step* step;                ///< Null when the rule looks only at the call as a whole.
  const shell::Access* access = nullptr;  ///< Null when it does not look at paths.
  std::string file{};                     ///< The very file, where that was looked for.
  std::string_view pattern{};             ///< Of `adds` or `drops`.
};

/// An action, read once, to be held against many rules.
class Subject {
 public:
  Subject(const Action& action, const shell::Surroundings& surroundings,
          shell::Wrappers wrappers = {}, bool only_steps_in_project = false);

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
  // hits.cpp
  bool call_matches(const Matcher& matcher, Purpose purpose) const;
  bool fits_circumstances(const Matcher& matcher, const shell::Step& step);
  std::optional<Hit> hit_in(const Rule& rule, const shell::Step& step, Purpose purpose);
  std::optional<Hit> hit_among(const Rule& rule, const shell::Step& step,
                               const std::vector<shell::Access>& accesses);
  Hit hit_on(const Rule& rule, const shell::Step& step, const shell::Access& access);
  bool suits(const Matcher& matcher, const shell::Access& access);
  bool changes_text(const Rule& rule, Hit& hit);
  bool is_excepted(const Rule& rule, const Hit& hit, std::optional<std::string_view> line = {});
  bool runs(const Matcher& exception, const Rule& rule, const shell::Step& step) const;
  bool fits_files(const Matcher& exception, const Hit& hit);
  bool grants(const Rule& rule, const shell::Step& step, const shell::Write& write);

  const shell::Surroundings& surroundings_;
  std::set<std::pair<const Rule*, const void*>> texts_seen_;
  std::size_t text_left_ = std::size_t{4} << 20U;  ///< To be searched more than once.
};

/// The first example that its rule gets wrong, as an Error.
Status check_examples(const Contract& contract, const shell::Surroundings& surroundings);

}  // namespace babelci::guard
