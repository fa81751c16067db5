#include "core/os/file.hpp"
#include "core/text/text.hpp"
#include "front/hosts/common.hpp"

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

std::optional<Outcome> outcome_in_record(std::string_view line, std::string_view call_id) {
  const bool ends_a_call = line.find("\"item_completed\"") != std::string_view::npos ||
                           line.find("\"exec_command_end\"") != std::string_view::npos;
  const Result<json::Value> record = json::parse(ends_a_call ? line : "");
  if (!record) return std::nullopt;
  const json::Value& payload = (*record)["payload"];
  const json::Value& item = payload["item"].is_null() ? payload : payload["item"];
  if (item["id"].text() != call_id && item["call_id"].text() != call_id) return std::nullopt;
  const std::string_view status = item["status"].text();
  if (status == "declined") return Outcome::failed;
  if (const std::optional<Outcome> stated = outcome_of_status(item["exit_code"])) return stated;
  if (item["type"].text() == "CommandExecution") return Outcome::unknown;
  if (status == "completed") return Outcome::succeeded;
  if (status != "failed") return Outcome::unknown;
  return guard::outcome_of_error(json::compact(item["result"]) + json::compact(item["error"]));
}

std::optional<Outcome> outcome_in_transcript(const Event& event, std::string_view call_id) {
  if (call_id.empty()) return std::nullopt;
  const std::string quoted = json::compact(call_id);
  // The record is near the end, unless the output that it holds is long.
  for (const std::size_t window : {64U << 10U, 8U << 20U}) {
    const Result<os::Tail> tail = os::read_tail(std::string(event.transcript()), 0, window);
    if (!tail) break;
    const std::vector<std::string_view> lines = text::split(tail->bytes, '\n');
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
      if (line->find(quoted) == std::string_view::npos) continue;
      if (const std::optional<Outcome> outcome = outcome_in_record(*line, call_id)) return outcome;
    }
    if (tail->end <= window) break;
  }
  return std::nullopt;
}

Outcome codex_outcome(const Event& event) {
  const json::Value& response = event.fields["tool_response"];
  for (const json::Value* const holder : {&response, &response["metadata"]}) {
    if (const std::optional<Outcome> stated = outcome_of_status((*holder)["exit_code"]))
      return *stated;
  }
  if (!is_shell_call(event)) {
    return outcome_of_result(response);
  }
  if (const std::optional<Outcome> recorded = outcome_in_transcript(event, event.call_id()))
    return *recorded;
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
    .wiring = {.file = ".codex/hooks.json",
               .contract_test =
                   R"sh([ -e .babel/intent.json ] || )sh"
                   R"sh([ -e "$(git rev-parse --show-toplevel)/.babel/intent.json" ])sh"},
    .places = {.signs = ".codex",
               .notes = "AGENTS.md",
               .folder = ".codex",
               .variable = "CODEX_HOME",
               .user_file = "hooks.json"},
    .protected_files =
        ".codex/hooks.json .codex/config.toml ~/.codex/hooks.json ~/.codex/config.toml",
    .subscriptions = codex_events,
    .trust_step = "Start Codex here, trust the project, and approve the hooks under /hooks.",
    .can_ask = false,  // It would run the tool.
    .takes_context_before_tool = true,
    .context_cap = 7'500,  // Its cap is about 2,500 tokens, and ids take more than prose does.
    .encode = encode_as_claude,
    .outcome = codex_outcome,
    .recorded_outcome = outcome_in_transcript,
    .switched_off = codex_switch};

}  // namespace babelci::hooks
