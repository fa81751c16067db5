#include "guard/shell/selection.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "core/base/glob.hpp"
#include "core/text/text.hpp"
#include "guard/shell/reading.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::shell {
namespace {

bool fits(const Selection::Test& test, std::string_view path) {
  using On = Selection::Test::On;
  if (test.on == On::segments) return glob::matches_path(test.glob, path);
  const std::string_view subject = test.on == On::path ? path : base_name(path);
  if (test.pattern) return RE2::PartialMatch({subject.data(), subject.size()}, *test.pattern);
  if (!test.ignores_case) return glob::matches(test.glob, subject);
  return glob::matches(text::ascii_lower(test.glob), text::ascii_lower(subject));
}

bool holds(const Selection::Clause& clause, std::string_view path, bool is_folder) {
  if (clause.picks_nothing || (clause.type != 0 && (clause.type == 'd') != is_folder)) return false;
  return std::all_of(clause.tests.begin(), clause.tests.end(),
                     [&](const Selection::Test& test) { return test.negated != fits(test, path); });
}

}  // namespace

std::optional<Selection::Test> Selection::Test::of_pattern(const std::string& pattern, On on,
                                                           bool ignores_case) {
  constexpr std::size_t longest_pattern = 256;
  if (pattern.size() > longest_pattern || pattern.find(hole) != std::string::npos)
    return std::nullopt;
  RE2::Options options;
  options.set_log_errors(false);
  options.set_case_sensitive(!ignores_case);
  options.set_max_mem(64 << 10);
  auto compiled = std::make_shared<const RE2>(pattern, options);
  if (!compiled->ok()) return std::nullopt;
  return Test{.glob = {}, .on = on, .pattern = std::move(compiled)};
}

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
