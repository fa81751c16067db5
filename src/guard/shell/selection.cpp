#include "guard/shell/selection.hpp"

#include <algorithm>

#include "core/base/glob.hpp"
#include "core/text/text.hpp"
#include "guard/shell/reading.hpp"

namespace babelci::shell {
namespace {

bool fits(const Selection::Test& test, std::string_view wanted, std::string_view path) {
  using On = Selection::Test::On;
  if (test.on == On::segments) return glob::matches_path(wanted, path);
  const std::string_view subject = test.on == On::path ? path : base_name(path);
  if (!test.ignores_case) return glob::matches(wanted, subject);
  return glob::matches(text::ascii_lower(wanted), text::ascii_lower(subject));
}

bool passes(const Selection::Test& test, std::string_view path) {
  const auto is_fit = [&](const std::string& wanted) { return fits(test, wanted, path); };
  if (test.negated && test.is_wide) return true;
  return test.negated != (is_fit(test.glob) ||
                          std::any_of(test.other_globs.begin(), test.other_globs.end(), is_fit));
}

bool holds(const Selection::Clause& clause, std::string_view path, bool is_folder) {
  if (clause.picks_nothing || (clause.type != 0 && (clause.type == 'd') != is_folder)) return false;
  return std::all_of(clause.tests.begin(), clause.tests.end(),
                     [&](const Selection::Test& test) { return passes(test, path); });
}

}  // namespace

void Selection::demand(const Test& test) {
  for (Clause& clause : clauses) {
    if (!clause.prunes) clause.tests.push_back(test);
  }
}

void Selection::skip(const std::string& glob) {
  clauses.push_back({.tests = {{glob}}, .prunes = true});
}

bool Selection::picks(std::string_view below_start, bool is_folder) const {
  const auto any = [&](bool prunes, const std::string& path, bool folder) {
    return std::any_of(clauses.begin(), clauses.end(), [&](const Clause& clause) {
      return clause.prunes == prunes && holds(clause, path, folder);
    });
  };
  std::string path = start;
  if (!below_start.empty()) {
    const std::vector<std::string_view> segments = text::split(below_start, '/');
    if (segments.size() > max_depth) return false;
    for (const std::string_view segment : segments) {
      path = beneath(path, segment);
      if (any(true, path, true)) return false;
    }
  }
  return any(false, path, is_folder);
}

bool Selection::picks_everything() const {
  return max_depth == std::string::npos && !looks_at_files() &&
         std::all_of(clauses.begin(), clauses.end(), [](const Clause& clause) {
           return clause.tests.empty() && !clause.picks_nothing && clause.type != 'd';
         });
}

bool selects(const Access& access, std::string_view below, bool is_folder) {
  if (access.selection->picks(below, is_folder) && (access.tree || !is_folder)) return true;
  while (access.tree && !below.empty() && !is_read(access.use)) {
    const std::size_t slash = below.rfind('/');
    below = below.substr(0, slash == std::string_view::npos ? 0 : slash);
    if (access.selection->picks(below, true)) return true;
  }
  return false;
}

}  // namespace babelci::shell
