#include "guard/builtin.hpp"

#include "shell/options.hpp"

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
          rule({"next"}, {"--new-task"}),
          rule({"add"}, {"--block-command", "--block-writes"}),
          rule({"hook", "uninstall"}),
          rule({"guard", "authorize"}),
          rule({"guard", "approve"}),
          rule({"guard", "reconcile"})};
}

bool is_agent_command(const shell::Step& step) {
  if (step.argv.empty() || shell::program_name(step.argv[0].text) != "babelci") return false;
  if (step.argv.size() == 1) return true;
  if (step.argv[1].text == "guard" && step.argv.size() > 2) {
    return shell::listed("check plan run evidence complete status log replay -h --help",
                         step.argv[2].text);
  }
  return shell::listed(
      "brief add resolve next verify explain diff status log blame why envelope schema rules help "
      "guard -h --help -V --version",
      step.argv[1].text);
}

}  // namespace babelci::guard
