#include "guard/rules/matching.hpp"

#include <algorithm>

#include "core/base/glob.hpp"
#include "core/crypto/sha256.hpp"
#include "core/json/path.hpp"
#include "core/text/text.hpp"
#include "guard/rules/redact.hpp"
#include "guard/rules/scope.hpp"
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

}  // namespace

Subject::Subject(const Action& action, const shell::Surroundings& surroundings,
                 bool only_steps_in_project)
    : action(action),
      kind(kind_of(action.tool)),
      reading(only_steps_in_project
                  ? steps_in_project(read_steps(action, surroundings), surroundings)
                  : read_steps(action, surroundings)),
      paths(surroundings),
      surroundings_(surroundings) {}

bool Subject::call_matches(const Rule& rule, Purpose purpose) const {
  if (!rule.tool.empty() && !glob::matches(rule.tool, action.tool)) return false;
  return std::all_of(rule.where.begin(), rule.where.end(), [&](const auto& test) {
    const json::Value* const value = json::find_pointer(action.input, test.first);
    return value != nullptr && value_matches(test.second, *value, purpose);
  });
}

std::vector<Hit> Subject::hits(const Rule& rule) {
  if (!call_matches(rule, Purpose::restrict)) return {};
  if (rule.command.empty() && rule.writes.empty()) return {{Match::yes, nullptr, nullptr}};
  std::vector<Hit> found;
  for (const shell::Step& step : reading.steps) {
    const Match command =
        rule.command.empty() ? Match::yes : match_command(rule, step, Purpose::restrict);
    if (command == Match::no) continue;
    Hit best{rule.writes.empty() ? command : Match::no, &step, nullptr};
    for (const shell::Write& write : step.writes) {
      if (rule.writes.empty() || best.match == command) break;
      const Match match = std::min(command, paths.touches(rule.writes, write));
      if (match > best.match) best = {match, &step, &write};
    }
    if (best.match != Match::no) found.push_back(best);
  }
  return found;
}

Match Subject::granted(const shell::Step& step, const std::vector<Rule>& rules) {
  Match best = Match::no;
  std::vector<bool> covered(step.writes.size());
  for (const Rule& rule : rules) {
    if (rule.blocks || !call_matches(rule, Purpose::grant)) continue;
    const Match command =
        rule.command.empty() ? Match::yes : match_command(rule, step, Purpose::grant);
    if (rule.writes.empty()) {
      best = std::max(best, command);
    } else if (command == Match::yes && (step.only_writes || !rule.command.empty())) {
      for (std::size_t i = 0; i < covered.size(); ++i) {
        covered[i] = covered[i] || paths.covers(rule.writes, step.writes[i]);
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
    add(action.tool);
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

Status check_examples(const Contract& contract, const shell::Surroundings& surroundings) {
  for (std::size_t index = 0; index < contract.rules.size(); ++index) {
    const Rule& rule = contract.rules[index];
    for (const bool should_match : {true, false}) {
      const std::vector<Action>& examples = should_match ? rule.should_match : rule.should_pass;
      for (std::size_t i = 0; i < examples.size(); ++i) {
        Subject subject(examples[i], surroundings);
        if (subject.hits(rule).empty() != should_match) continue;
        return Error{
            text::format("rule {} {} this example", text::excerpt(rule.id),
                         should_match ? "does not match" : "matches"),
            "Correct the rule or the example.",
            text::format("$.rules[{}].examples.{}[{}]", index, should_match ? "match" : "pass", i)};
      }
    }
  }
  return {};
}

}  // namespace babelci::guard
