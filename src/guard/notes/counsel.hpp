#pragma once

#include <deque>
#include <map>

#include "guard/notes/sources.hpp"
#include "guard/rules/matching.hpp"

namespace babelci::notes {

/// One piece of advice, read as the guard would read it. It is judged, and never run.
struct Counsel {
  Counsel(const Advice& advice, const Note& note, const shell::Surroundings& around);
  Counsel(const Counsel&) = delete;
  Counsel& operator=(const Counsel&) = delete;

  /// The first place where the rule surely applies.
  std::optional<guard::Hit> hit(const guard::Rule& rule);
  /// The narrowest exception that lets this advice and its like through, as `npm install -g` does.
  json::Object exception(const guard::Rule& rule, const guard::Hit& hit) const;

  Advice::Kind kind;
  const Note& note;
  std::size_t line;
  bool is_for_emergency;
  std::string text;
  guard::Action action;
  guard::Subject subject;
};

/// All the advice of a project's notes.
class Counsels {
 public:
  Counsels(std::span<const Note> notes, const shell::Surroundings& around);

  /// Those that the rule could match.
  std::vector<Counsel*> near(const guard::Rule& rule);
  std::deque<Counsel>& all() { return all_; }

 private:
  std::deque<Counsel> all_;
  std::map<std::string, std::vector<Counsel*>, std::less<>> by_program_;
  std::vector<Counsel*> with_files_;
};

}  // namespace babelci::notes
