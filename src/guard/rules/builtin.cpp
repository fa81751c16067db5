#include "guard/rules/builtin.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/shell/options.hpp"

namespace babelci::guard {

Rule protected_files_rule(const Installation& installation, const std::string& memory_folder) {
  Rule rule(protected_rule, Effect::block);
  rule.writes = {".babel/intent.json", ".babel/expect.json", ".babel/receipt.json",
                 ".babel/state/**"};
  rule.reason =
      "The rulebook, the expectation, the receipt, the journal and the hook "
      "settings are not an agent's to change.";
  rule.writes.insert(rule.writes.end(), installation.hook_settings.begin(),
                     installation.hook_settings.end());
  if (!memory_folder.empty()) rule.writes.push_back(shell::escape_glob(memory_folder) + "/**");
  return rule;
}

std::vector<Rule> owner_command_rules(const Installation& installation) {
  std::vector<Rule> rules;
  for (const OwnCommand& command : installation.commands) {
    if (command.audience != Audience::owner && command.owner_options.empty()) continue;
    Rule& rule = rules.emplace_back(owner_rule, Effect::block);
    rule.command = {"babelci"};
    rule.reason = "Only the owner runs this command.";
    for (const std::string_view word : text::split(command.name, ' '))
      rule.command.emplace_back(word);
    if (command.audience == Audience::owner) continue;
    for (const std::string_view option : text::split(command.owner_options, ' '))
      rule.any_arg.emplace_back(option);
  }
  return rules;
}

bool is_exempt(const shell::Step& step, std::string_view root) {
  const shell::Args arguments = shell::Args(step.argv).subspan(1);
  for (const shell::Arg& arg : arguments) {
    if (arg.text == "--") break;
    if (arg.text == "--help" || arg.text == "-h") return true;
  }
  if (arguments.empty()) return false;
  const bool is_named = shell::program_name(step.argv[0].text) == "babelci";
  // Only below the root does a new project hide this one's contract.
  if (arguments[0].text == "init")
    return !is_named || shell::inside(root, step.folder).value_or("").empty();
  // `$CC $FLAGS` gives no sign of being babelci.
  return !is_named && arguments[0].computed();
}

bool is_agent_command(const shell::Step& step, const Installation& installation) {
  if (step.argv.empty() || shell::program_name(step.argv[0].text) != "babelci") return false;
  const shell::Args typed = shell::Args(step.argv).subspan(1);
  if (typed.empty() || shell::listed("help -h --help -V --version", typed[0].text)) return true;
  const bool lists_a_family = typed.size() == 1 || shell::listed("-h --help", typed[1].text);
  return std::any_of(installation.commands.begin(), installation.commands.end(),
                     [&](const OwnCommand& command) {
                       const std::vector<std::string_view> words = text::split(command.name, ' ');
                       return command.audience == Audience::agent && words[0] == typed[0].text &&
                              (words.size() == 1 || lists_a_family || words[1] == typed[1].text);
                     });
}

}  // namespace babelci::guard
