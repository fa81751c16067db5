#include "core/os/file.hpp"
#include "core/text/text.hpp"
#include "front/hosts/host.hpp"

namespace babelci::hooks {
namespace {

using guard::Outcome;

constexpr Subscription codex_events[] = {
    {"SessionStart", Moment::start},      {"SubagentStart", Moment::subagent_start},
    {"UserPromptSubmit", Moment::prompt}, {"PreToolUse", Moment::before_tool},
    {"PostToolUse", Moment::after_tool},  {"Stop", Moment::stop},
};

/// The status in the header that may stand before a command's output.
std::optional<Outcome> outcome_in_header(std::string_view response) {
  const std::size_t end = std::min(response.find("\nOutput:"), response.size());
  const std::size_t header_size = end < response.size() ? end : response.find('\n');
  for (const std::string_view line : text::split(response.substr(0, header_size), '\n')) {
    for (const std::string_view label : {"Exit code: ", "Process exited with code "}) {
      if (const std::optional<Outcome> stated = outcome_after(label, line)) return stated;
    }
  }
  return std::nullopt;
}

Outcome codex_outcome(const Event& event) {
  const json::Value& response = event.fields["tool_response"];
  for (const json::Value* const holder : {&response, &response["metadata"]}) {
    if (const json::Number* const status = (*holder)["exit_code"].number())
      return outcome_after("", status->text).value_or(Outcome::unknown);
  }
  if (!is_shell_call(event)) {
    return is_true(response["isError"]) ? outcome_of_error(json::compact(response["content"]))
                                        : Outcome::succeeded;
  }
  // The event also follows a command that failed, so output alone proves nothing.
  return outcome_in_header(response.text()).value_or(Outcome::unknown);
}

std::string codex_switch(const os::Project& project) {
  const Result<std::string> config = os::read_file(project.path(".codex/config.toml"));
  if (!config) return {};
  std::string table;
  for (const std::string_view written : text::split(*config, '\n')) {
    std::string line(text::trim(written.substr(0, written.find('#'))));
    std::erase(line, ' ');
    if (line.starts_with('[')) table = line.substr(1, line.size() - 2) + ".";
    const std::string setting = table + line;
    if (setting == "features.hooks=false" || setting == "features.codex_hooks=false")
      return "[features] in .codex/config.toml";
  }
  return {};
}

}  // namespace

extern constinit const Host codex{
    .name = "codex",
    .title = "Codex",
    .settings_file = ".codex/hooks.json",
    .skill_file = ".agents/skills/babelci/SKILL.md",
    .protected_files =
        ".codex/hooks.json .codex/config.toml ~/.codex/hooks.json ~/.codex/config.toml",
    .subscriptions = codex_events,
    .contract_test = R"sh([ -e .babel/intent.json ] || )sh"
                     R"sh([ -e "$(git rev-parse --show-toplevel)/.babel/intent.json" ])sh",
    .trust_step = "Start Codex here, trust the project, and approve the hooks under /hooks.",
    .can_ask = false,      // It would run the tool.
    .context_cap = 7'500,  // Its cap is about 2,500 tokens, and ids take more than prose does.
    .measure = size_in_bytes,
    .encode = encode_as_claude,
    .outcome = codex_outcome,
    .switched_off = codex_switch};

}  // namespace babelci::hooks
