#include "guard/rules/matching.hpp"

#include <algorithm>

#include "core/crypto/sha256.hpp"
#include "core/text/text.hpp"
#include "guard/rules/redact.hpp"
#include "guard/rules/scope.hpp"
#include "guard/shell/options.hpp"

namespace babelci::guard {

Subject::Subject(const Action& action, const shell::Surroundings& surroundings,
                 shell::Wrappers wrappers, bool only_steps_in_project)
    : action(action),
      kind(kind_of(action.tool)),
      reading(only_steps_in_project
                  ? steps_in_project(read_steps(action, surroundings, wrappers), surroundings)
                  : read_steps(action, surroundings, wrappers)),
      paths(surroundings),
      surroundings_(surroundings) {}

bool Subject::grants(const Rule& rule, const shell::Step& step, const shell::Write& write) {
  if (!paths.covers(rule.writes, write)) return false;
  if (rule.version == Version::v0_1) return true;
  const auto reaches = [&](const Matcher& exception) {
    return paths.touches(exception.writes, write) != Match::no;
  };
  const bool is_narrowed = rule.narrows_files() || rule.looks_at_text() || !rule.removes.empty() ||
                           !rule.branch.empty() || !rule.except.empty();
  return !is_narrowed || (std::none_of(rule.except.begin(), rule.except.end(), reaches) &&
                          hit_on(rule, step, write).match == Match::yes);
}

Match Subject::granted(const shell::Step& step, const std::vector<Rule>& rules) {
  Match best = Match::no;
  std::vector<bool> covered(step.writes.size());
  for (const Rule& rule : rules) {
    if (rule.effect != Effect::allow || !call_matches(rule, Purpose::grant)) continue;
    if (rule.writes.empty()) {
      // To read or add certain things is no licence for any program to run.
      if (rule.looks_at_files() && rule.command.empty()) continue;
      const std::optional<Hit> hit = hit_in(rule, step, Purpose::grant);
      if (hit) best = std::max(best, hit->match);
    } else if (match_command(rule, step, Purpose::grant) == Match::yes &&
               fits_circumstances(rule, step) && (step.only_writes || !rule.command.empty())) {
      for (std::size_t i = 0; i < covered.size(); ++i) {
        covered[i] = covered[i] || grants(rule, step, step.writes[i]);
      }
    }
  }
  const bool all =
      !covered.empty() && std::find(covered.begin(), covered.end(), false) == covered.end();
  return all ? Match::yes : best;
}

std::string Subject::identity(const Rule& rule, const Hit& hit, const std::string& key) const {
  crypto::Sha256 hash;
  const auto add = [&](std::string_view part) {
    hash.update(std::to_string(part.size()) + ":");
    hash.update(part);
  };
  const auto add_folder = [&](const std::string& folder) {
    const std::string real = folder.empty() ? "?" : shell::resolve(folder, surroundings_.disk);
    add(surroundings_.in_project(real).value_or(real));
  };
  add(rule.id);
  if (!key.empty()) {
    add("key");
    add(key);
  } else if (kind != ToolKind::shell) {
    add("tool");
    add(name_under(rule.tool, action).value_or(action.tool));
    add(essence_of(action));
  } else if (hit.step == nullptr || rule.command.empty()) {
    add("script");
    add(essence_of(action));
    add_folder(surroundings_.folder);
  } else {
    add("command");
    add_folder(hit.step->folder);
    add(shell::program_name(hit.step->argv[0].text));
    for (const shell::Arg& arg : shell::Args(hit.step->argv).subspan(1)) add(arg.spelling());
  }
  return hash.finish().hex().substr(0, 16);
}

std::string Subject::summary(const shell::Step* step) const {
  if (kind != ToolKind::shell) return redacted_call(action);
  if (step != nullptr && !step->argv.empty()) return redacted_command(step->argv);
  const auto runs = [](const shell::Step& each) { return !each.argv.empty() && !each.transparent; };
  const auto first = std::find_if(reading.steps.begin(), reading.steps.end(), runs);
  if (first == reading.steps.end()) return text::excerpt(action.tool, 60);
  return redacted_command(first->argv) +
         (std::any_of(first + 1, reading.steps.end(), runs) ? "; ..." : "");
}

}  // namespace babelci::guard
