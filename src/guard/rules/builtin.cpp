#include "guard/rules/builtin.hpp"

#include <algorithm>

#include "guard/shell/options.hpp"

namespace babelci::guard {

Rule protected_files_rule() {
  return {.id = "builtin:protected-files",
          .blocks = true,
          .writes = {".babel/intent.json", ".babel/expect.json", ".babel/receipt.json",
                     ".babel/state/**", ".claude/settings.json", ".claude/settings.local.json",
                     ".codex/hooks.json", ".codex/config.toml", ".gemini/settings.json",
                     "~/.claude/settings.json", "~/.codex/hooks.json", "~/.codex/config.toml",
                     "~/.gemini/settings.json"},
          .reason =
              "The contract, the expectation, the receipt, the journal and the hook "
              "settings are not an agent's to change."};
}

std::vector<Rule> owner_command_rules() {
  const auto rule = [](std::vector<std::string> words, std::vector<std::string> any_arg = {}) {
    words.insert(words.begin(), "babelci");
    return Rule{.id = owner_rule,
                .blocks = true,
                .command = std::move(words),
                .any_arg = std::move(any_arg),
                .reason = "Only the owner runs this command."};
  };
  return {rule({"pin"}),
          rule({"retire"}),
          rule({"keygen"}),
          rule({"init"}),
          rule({"next"}, {"--new-task"}),
          rule({"add"}, {"--block-command", "--block-writes"}),
          rule({"hook", "uninstall"}),
          rule({"hook", "run"}),
          rule({"guard", "authorize"}),
          rule({"guard", "end"}),
          rule({"guard", "approve"}),
          rule({"guard", "reconcile"})};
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

bool is_agent_command(const shell::Step& step) {
  if (step.argv.empty() || shell::program_name(step.argv[0].text) != "babelci") return false;
  if (step.argv.size() == 1) return true;
  if (step.argv[1].text == "guard" && step.argv.size() > 2) {
    return shell::listed("check plan run evidence complete status log replay -h --help",
                         step.argv[2].text);
  }
  return shell::listed(
      "brief add resolve drop restore next codes verify explain diff status log blame why envelope "
      "schema rules help "
      "guard -h --help -V --version",
      step.argv[1].text);
}

}  // namespace babelci::guard
