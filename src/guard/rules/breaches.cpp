#include "guard/rules/breaches.hpp"

#include <algorithm>
#include <set>

#include "core/base/glob.hpp"
#include "core/text/text.hpp"
#include "guard/rules/packs.hpp"

namespace babelci::guard {
namespace {

using Kind = ChangedFile::Kind;
using Lines = std::vector<ChangedFile::Line>;

/// A result does not show which command or tool made it.
bool is_about_files_alone(const Matcher& matcher) {
  return matcher.command.empty() && !matcher.narrows_command() && matcher.tool.empty() &&
         matcher.where.empty() && matcher.reads.empty() && !matcher.recursive && !matcher.outside;
}

bool is_visible(const Rule& rule, const std::string& branch) {
  const auto fits = [&](const std::string& glob) {
    return !branch.empty() && glob::matches(glob, branch);
  };
  return rule.looks_at_writes() && is_about_files_alone(rule) &&
         (rule.branch.empty() || std::any_of(rule.branch.begin(), rule.branch.end(), fits)) &&
         std::all_of(rule.except.begin(), rule.except.end(), [](const Matcher& exception) {
           return is_about_files_alone(exception) && exception.branch.empty();
         });
}

bool names_path(const Matcher& matcher, const std::string& path, PathMatcher& paths) {
  const std::vector<std::string>& globs =
      matcher.removes.empty() ? matcher.writes : matcher.removes;
  return globs.empty() ? paths.names({"**"}, path) : paths.names(globs, path);
}

class Inspector {
 public:
  Inspector(const std::vector<ChangedFile>& files, PathMatcher& paths) : paths_(paths) {
    std::multiset<std::string_view> removed;
    std::multiset<std::string_view> moved;
    for (const ChangedFile& file : files) {
      for (const ChangedFile::Line& line : file.removed) removed.insert(text::trim(line.text));
    }
    for (const ChangedFile& file : files) pair_up(file.added, removed, &moved);
    for (const ChangedFile& file : files) pair_up(file.removed, moved, nullptr);
  }

  /// The line to blame, or 0. Empty when the rule was kept.
  std::optional<std::size_t> breach(const Rule& rule, const ChangedFile& file) {
    if (!fits(rule, file) || is_excepted(rule, file, nullptr)) return std::nullopt;
    std::size_t place = file.added.empty() ? 0 : file.added[0].number;
    if (!rule.drops.empty()) {
      const auto count = [&](const Lines& lines) {
        return std::count_if(lines.begin(), lines.end(),
                             [&](auto& line) { return is_new(rule.drops, line); });
      };
      if (file.kind == Kind::removed || count(file.added) >= count(file.removed))
        return std::nullopt;
      place = 0;
    }
    if (rule.adds.empty()) return place;
    for (const ChangedFile::Line& line : file.added) {
      if (is_new(rule.adds, line) && !is_excepted(rule, file, &line)) return line.number;
    }
    return std::nullopt;
  }

 private:
  void pair_up(const Lines& lines, std::multiset<std::string_view>& others,
               std::multiset<std::string_view>* paired) {
    for (const ChangedFile::Line& line : lines) {
      const auto same = others.find(text::trim(line.text));
      if (same == others.end()) continue;
      moved_.insert(&line);
      if (paired != nullptr) paired->insert(*same);
      others.erase(same);
    }
  }

  bool matches(const std::vector<std::string>& patterns, const ChangedFile::Line& line) {
    return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
      return paths_.line_patterns.finds(pattern, line.text);
    });
  }

  bool is_new(const std::vector<std::string>& patterns, const ChangedFile::Line& line) {
    return !moved_.contains(&line) && matches(patterns, line);
  }

  bool fits(const Matcher& matcher, const ChangedFile& file) {
    return (matcher.removes.empty() || file.kind == Kind::removed) &&
           (!matcher.existing || file.kind != Kind::added) &&
           names_path(matcher, file.path, paths_);
  }

  bool is_excepted(const Rule& rule, const ChangedFile& file, const ChangedFile::Line* line) {
    return std::any_of(rule.except.begin(), rule.except.end(), [&](const Matcher& exception) {
      return (exception.adds.empty() || (line != nullptr && matches(exception.adds, *line))) &&
             fits(exception, file);
    });
  }

  PathMatcher& paths_;
  std::set<const ChangedFile::Line*> moved_;
};

}  // namespace

std::string Breach::describe(const std::string& root) const {
  constexpr std::string_view verbs[] = {"was added", "was changed", "was removed", "was moved"};
  const std::string path = text::excerpt(shell::inside(root, file->path).value_or(file->path));
  if (!rule->adds.empty())
    return text::format("{}:{} has a new line that the rule is against", path, line);
  if (!rule->drops.empty()) return text::format("{} has lost a line that the rule keeps", path);
  return text::format("{} {}", path, verbs[static_cast<std::size_t>(file->kind)]);
}

std::vector<Rule> visible_rules(const Contract& contract, bool with_warnings,
                                const std::string& branch) {
  std::vector<Rule> rules;
  const auto add = [&](const std::vector<Rule>& candidates) {
    for (const Rule& rule : candidates) {
      const bool counts =
          rule.effect == Effect::block || (with_warnings && rule.effect == Effect::warn);
      if (counts && is_visible(rule, branch)) rules.push_back(rule);
    }
  };
  add(contract.rules);
  // The packs' rules on written files are all warnings.
  for (const Pack* const pack : contract.packs) {
    if (with_warnings) add(rules_in_force(*pack, contract));
  }
  return rules;
}

bool watches(const std::vector<Rule>& rules, const std::string& path, PathMatcher& paths) {
  // The owner's commands and the hooks themselves write there.
  if (path.find("/.babel/") != std::string::npos) return false;
  return std::any_of(rules.begin(), rules.end(),
                     [&](const Rule& rule) { return names_path(rule, path, paths); });
}

std::vector<Breach> breaches_in(const std::vector<ChangedFile>& files,
                                const std::vector<Rule>& rules, PathMatcher& paths) {
  Inspector inspector(files, paths);
  std::vector<Breach> breaches;
  for (const ChangedFile& file : files) {
    for (const Rule& rule : rules) {
      if (const auto line = inspector.breach(rule, file)) breaches.push_back({&rule, &file, *line});
    }
  }
  return breaches;
}

}  // namespace babelci::guard
