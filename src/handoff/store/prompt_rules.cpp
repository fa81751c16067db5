#include "handoff/store/prompt_rules.hpp"

#include <algorithm>

#include "core/os/file.hpp"
#include "core/os/memory.hpp"
#include "core/os/path.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::app {
namespace {

using Rules = std::vector<author::PromptRule>;

constexpr std::string_view list_file = "prompt-rules.json";
/// Where release 0.3.0 kept those that were waiting for a repair.
constexpr std::string_view old_list_file = "state/waiting.json";

Result<Rules> rules_in(const std::string& path) {
  if (!os::exists(path)) return Rules();
  const Result<Source> source = load_file(path);
  Result<Rules> rules = source ? source->parse_as(author::read_prompt_rules) : source.error();
  if (rules) return rules;
  Error error = rules.error();
  error.hint = "Add the constraints in it with `babelci add`, then delete it.";
  return error;
}

}  // namespace

Result<Rules> prompt_rules(const os::Project& project) {
  Rules rules = TRY(rules_in(os::Memory(project).shared(list_file)));
  for (author::PromptRule& old : TRY(rules_in(project.file(old_list_file)))) {
    if (std::none_of(rules.begin(), rules.end(),
                     [&](const auto& known) { return known.says_the_same(old); }))
      rules.push_back(std::move(old));
  }
  return rules;
}

Status update_prompt_rules(const os::Project& project, const std::function<void(Rules&)>& update) {
  const os::Memory memory(project);
  TRY(memory.create());
  const os::Descriptor lock = TRY(os::lock(memory.shared_folder()));
  const Rules before = TRY(prompt_rules(project));
  Rules rules = before;
  update(rules);
  if (rules == before) return {};
  const std::string path = memory.shared(list_file);
  TRY(rules.empty() ? os::remove_file(path)
                    : os::write_atomically(path, json::pretty(to_json(rules))));
  return os::remove_file(project.file(old_list_file));
}

Result<Rules> missing_prompt_rules(const os::Project& project) {
  const Rules rules = TRY(prompt_rules(project));
  if (rules.empty()) return rules;
  const ProjectState state = read_project(project);
  return lacking(rules, state.sound_handoff(), state.policy.expectation());
}

}  // namespace babelci::app
