// Where in an action a rule's matchers hold, and none of its exceptions.

#include <algorithm>

#include "core/base/glob.hpp"
#include "core/json/path.hpp"
#include "guard/rules/branches.hpp"
#include "guard/rules/builtin.hpp"
#include "guard/rules/matching.hpp"
#include "guard/rules/rewrite.hpp"
#include "guard/rules/spellings.hpp"
#include "guard/shell/options.hpp"

namespace babelci::guard {
namespace {

bool scalar_matches(std::string_view pattern, const json::Value& value) {
  return glob::matches(pattern, value.string() != nullptr ? *value.string() : json::compact(value));
}

/// Of a list, one item is enough to restrict, and all are needed to permit.
bool value_matches(std::string_view pattern, const json::Value& value, Purpose purpose) {
  if (value.array() == nullptr) return scalar_matches(pattern, value);
  const json::Array& items = value.items();
  const auto matches = [&](const json::Value& item) { return scalar_matches(pattern, item); };
  if (purpose == Purpose::restrict) return std::any_of(items.begin(), items.end(), matches);
  return !items.empty() && std::all_of(items.begin(), items.end(), matches);
}

bool has_setting(const Matcher& matcher, const shell::Step& step) {
  if (matcher.env.empty()) return true;
  if (!step.environment) return false;
  return std::any_of(matcher.env.begin(), matcher.env.end(), [&](const std::string& glob) {
    return std::any_of(step.environment->begin(), step.environment->end(),
                       [&](const std::string& setting) { return glob::matches(glob, setting); });
  });
}

/// The globs that a matcher holds against this kind of path.
const std::vector<std::string>& globs_for(const Matcher& matcher, const shell::Access& access) {
  if (shell::is_read(access.use)) return matcher.reads;
  return matcher.removes.empty() ? matcher.writes : matcher.removes;
}

/// Whether it writes over the very folder of a protected file, as `git checkout OLD -- .babel`
/// does.
bool aims_at_protected(const Rule& rule, const shell::Access& access,
                       const shell::Surroundings& surroundings) {
  if (rule.id != protected_rule || access.use != shell::Use::writes) return false;
  const std::string folder = shell::normalise(access.path);
  return folder != surroundings.root &&
         std::any_of(rule.writes.begin(), rule.writes.end(), [&](const std::string& glob) {
           const std::string file = PathPattern(glob, surroundings).base;
           return file.substr(0, file.rfind('/')) == folder;
         });
}

bool undoes_a_breach(const shell::Access& access, const shell::Surroundings& surroundings) {
  const bool removes = access.use == shell::Use::removes;
  return (removes || access.use == shell::Use::restores) && !access.selection &&
         surroundings.facts().is_cure(shell::normalise(access.path), removes);
}

}  // namespace

bool Subject::call_matches(const Matcher& matcher, Purpose purpose) const {
  if (!matcher.tool.empty() && !name_under(matcher.tool, action)) return false;
  return std::all_of(matcher.where.begin(), matcher.where.end(), [&](const auto& test) {
    const json::Value* const value = json::find_pointer(action.input, test.first);
    return value != nullptr && value_matches(test.second, *value, purpose);
  });
}

/// The variables and the folder. One that is unknown does not fit.
bool Subject::fits_circumstances(const Matcher& matcher, const shell::Step& step) {
  return has_setting(matcher, step) &&
         (matcher.folder.empty() ||
          (!step.folder.empty() && paths.names(matcher.folder, step.folder)));
}

std::vector<Hit> Subject::hits(const Rule& rule) {
  if (!call_matches(rule, Purpose::restrict)) return {};
  if (rule.command.empty() && !rule.looks_at_files() && rule.branch.empty() &&
      rule.except.empty()) {
    return {{Match::yes, nullptr}};
  }
  std::vector<Hit> found;
  for (const shell::Step& step : reading.steps) {
    if (rule.command.empty() && !rule.looks_at_files() && step.transparent) continue;
    if (auto hit = hit_in(rule, step, Purpose::restrict)) found.push_back(std::move(*hit));
  }
  return found;
}

std::optional<Hit> Subject::hit_in(const Rule& rule, const shell::Step& step, Purpose purpose) {
  const Match command = match_command(rule, step, purpose);
  if (command == Match::no || !fits_circumstances(rule, step)) return std::nullopt;
  std::optional<Hit> hit = Hit{command, &step};
  if (rule.looks_at_files()) {
    if (!rule.reads.empty()) hit = hit_among(rule, step, step.reads);
    if (hit && rule.looks_at_writes()) hit = hit_among(rule, step, step.writes);
    if (hit) hit->match = std::min(hit->match, command);
    return hit;
  }
  if (rule.branch.empty() && rule.except.empty()) return hit;

  // Each refspec of a push and each target of `make` is judged alone.
  std::vector<shell::Step> parts = separate_refspecs(step);
  if (parts.empty()) parts = separate_targets(step);
  const auto holds = [&](const shell::Step& part) {
    return (&part == &step || match_command(rule, part, purpose) != Match::no) &&
           (rule.branch.empty() || acts_on_branch(rule.branch, part, {}, purpose, surroundings_)) &&
           !is_excepted(rule, {command, &part});
  };
  const bool is_hit = parts.empty()               ? holds(step)
                      : purpose == Purpose::grant ? std::all_of(parts.begin(), parts.end(), holds)
                                                  : std::any_of(parts.begin(), parts.end(), holds);
  return is_hit ? hit : std::nullopt;
}

std::optional<Hit> Subject::hit_among(const Rule& rule, const shell::Step& step,
                                      const std::vector<shell::Access>& accesses) {
  std::optional<Hit> best;
  for (const shell::Access& access : accesses) {
    Hit hit = hit_on(rule, step, access);
    if (hit.match > (best ? best->match : Match::no)) best = std::move(hit);
    if (best && best->match == Match::yes) break;
  }
  return best;
}

bool Subject::suits(const Matcher& matcher, const shell::Access& access) {
  const bool removes = access.use == shell::Use::removes;
  if (!matcher.removes.empty() && !removes && !shell::is_read(access.use)) return false;
  if (matcher.recursive) {
    const bool is_deep = access.tree || (access.selection && removes);
    if (!is_deep || surroundings_.disk.kind(access.path) == shell::Disk::Kind::file) return false;
  }
  return !matcher.outside || paths.is_outside(access);
}

Hit Subject::hit_on(const Rule& rule, const shell::Step& step, const shell::Access& access) {
  const Hit none{Match::no, &step};
  if ((rule.looks_at_text() && !shell::is_read(access.use) && !access.changes) ||
      (!access.if_unset.empty() && !rule.outside) || !suits(rule, access)) {
    return none;
  }
  const std::vector<std::string> whole_project{"**"};
  const std::vector<std::string>& own = globs_for(rule, access);
  const std::vector<std::string>& globs = own.empty() ? whole_project : own;
  Hit hit{Match::yes, &step, &access};
  const bool sweeps = access.selection && access.selection->sweeps;
  if (!access.if_unset.empty()) return is_excepted(rule, hit) ? none : hit;
  if (sweeps && rule.version == Version::v0_1 && access.use != shell::Use::removes &&
      !aims_at_protected(rule, access, surroundings_)) {
    hit.match =
        paths.touches(globs, {.path = access.path, .only_if_present = access.only_if_present});
    return hit;
  }

  const bool by_file =
      rule.existing || rule.looks_at_text() ||
      std::any_of(rule.except.begin(), rule.except.end(),
                  [](const Matcher& other) { return other.looks_at_files() || other.existing; });
  const auto counts = [&](const std::string& file) {
    hit.file = file;
    const bool by_text = rule.looks_at_text() && !shell::is_read(access.use);
    return (by_text ? changes_text(rule, hit) : !is_excepted(rule, hit)) &&
           (!rule.existing || surroundings_.facts().is_committed(file));
  };
  if (by_file) {
    hit.match = paths.finds(globs, access, counts);
    if (rule.looks_at_text() && text_left_ == 0) hit.match = std::min(hit.match, Match::maybe);
  } else if (shell::is_read(access.use) ||
             (access.selection && access.selection->looks_at_files())) {
    hit.match = paths.finds(globs, access, {});
  } else {
    hit.match = paths.touches(globs, access);
  }
  if (hit.match == Match::no || (!by_file && is_excepted(rule, hit))) return none;
  if (rule.command.empty() && undoes_a_breach(access, surroundings_)) return none;
  const bool is_on_branch =
      rule.branch.empty() || acts_on_branch(rule.branch, step, shell::normalise(access.path),
                                            Purpose::restrict, surroundings_);
  return is_on_branch ? hit : none;
}

bool Subject::changes_text(const Rule& rule, Hit& hit) {
  if (is_excepted(rule, hit)) return false;
  // One long text may go into many files.
  if (!texts_seen_.emplace(&rule, hit.access->changes.get()).second) {
    for (const shell::Change& change : *hit.access->changes) {
      text_left_ -= std::min(change.after.size() + change.before.size() + 8, text_left_);
      if (text_left_ == 0) return true;
    }
  }
  const Rewrite rewrite(*hit.access->changes, hit.file, surroundings_.facts());
  const auto is_dropped = [&](const std::string& pattern) {
    hit.pattern = pattern;
    return rewrite.drops(pattern, paths.line_patterns);
  };
  const auto is_added = [&](const std::string& pattern) {
    hit.pattern = pattern;
    const std::vector<std::string_view> lines = rewrite.added(pattern, paths.line_patterns);
    return std::any_of(lines.begin(), lines.end(),
                       [&](std::string_view line) { return !is_excepted(rule, hit, line); });
  };
  return (rule.drops.empty() || std::any_of(rule.drops.begin(), rule.drops.end(), is_dropped)) &&
         (rule.adds.empty() || std::any_of(rule.adds.begin(), rule.adds.end(), is_added));
}

bool Subject::is_excepted(const Rule& rule, const Hit& hit, std::optional<std::string_view> line) {
  const auto fits_line = [&](const std::string& pattern) {
    return line && paths.line_patterns.finds(pattern, *line);
  };
  return std::any_of(rule.except.begin(), rule.except.end(), [&](const Matcher& exception) {
    const std::vector<std::string>& adds = exception.adds;
    return (adds.empty() || std::any_of(adds.begin(), adds.end(), fits_line)) &&
           call_matches(exception, Purpose::grant) && fits_circumstances(exception, *hit.step) &&
           runs(exception, rule, *hit.step) && fits_files(exception, hit) &&
           (exception.branch.empty() ||
            acts_on_branch(exception.branch, *hit.step,
                           hit.access != nullptr ? shell::normalise(hit.access->path) : "",
                           Purpose::grant, surroundings_));
  });
}

/// Whether the step, or a launcher that starts it, is the exception's command.
bool Subject::runs(const Matcher& exception, const Rule& rule, const shell::Step& step) const {
  if (exception.command.empty())
    return match_command(exception, step, Purpose::grant) == Match::yes;
  // In "not python, but python3", the spelling is the very point.
  const std::string_view program = shell::program_name(exception.command[0]);
  const bool is_literal = !rule.command.empty() && rule.command[0] != program &&
                          family_of(rule.command[0]) == family_of(program);
  for (const shell::Step* next = &step;;) {
    if (match_command(exception, *next, Purpose::grant) == Match::yes &&
        (!is_literal || shell::program_name(next->argv[0].text) == program)) {
      return true;
    }
    if (!next->started_by) return false;
    const auto starter = std::partition_point(
        reading.steps.begin(), reading.steps.end(),
        [&](const shell::Step& other) { return other.number < *next->started_by; });
    if (starter == reading.steps.end() || starter->number != *next->started_by) return false;
    next = &*starter;
  }
}

/// An exception's paths are held against the path that was hit. Those of another kind must cover
/// all such paths of the step.
bool Subject::fits_files(const Matcher& exception, const Hit& hit) {
  const auto covers_all = [&](const std::vector<shell::Access>& accesses) {
    if (accesses.empty()) return false;
    const std::vector<std::string>& globs = globs_for(exception, accesses[0]);
    if (hit.access != nullptr &&
        shell::is_read(hit.access->use) == shell::is_read(accesses[0].use)) {
      return suits(exception, *hit.access) && paths.names(globs, hit.file);
    }
    return !hit.step->writes_more &&
           std::all_of(accesses.begin(), accesses.end(), [&](const shell::Access& access) {
             return suits(exception, access) && paths.covers(globs, access);
           });
  };
  const bool names_writes = !exception.writes.empty() || !exception.removes.empty();
  if ((names_writes && !covers_all(hit.step->writes)) ||
      (!exception.reads.empty() && !covers_all(hit.step->reads))) {
    return false;
  }
  if (!exception.narrows_files()) return true;
  if (hit.access == nullptr) return exception.looks_at_files() && !exception.existing;
  return suits(exception, *hit.access) &&
         (!exception.existing || surroundings_.facts().is_committed(hit.file));
}

}  // namespace babelci::guard
