#include "front/hosts/common.hpp"

#include <charconv>

#include "core/command/input.hpp"
#include "core/json/lenient.hpp"
#include "core/text/text.hpp"

namespace babelci::hooks {

json::Object encode_as_claude(const Reply& reply, std::string_view event) {
  using Ruling = Reply::Ruling;
  if (reply.ruling == Ruling::block_stop) return {{"decision", "block"}, {"reason", reply.reason}};
  if (reply.ruling == Ruling::none && reply.context.empty()) return {};
  json::Object specific{{"hookEventName", event}};
  if (!reply.context.empty()) specific.set("additionalContext", reply.context);
  if (reply.ruling != Ruling::none) {
    specific.set("permissionDecision", reply.ruling == Ruling::ask ? "ask" : "deny");
    specific.set("permissionDecisionReason", reply.reason);
  }
  return {{"hookSpecificOutput", std::move(specific)}};
}

bool is_shell_call(const Event& event) {
  return guard::kind_of(event.tool()) == guard::ToolKind::shell;
}

std::optional<guard::Outcome> outcome_after(std::string_view label, std::string_view line) {
  if (!line.starts_with(label)) return std::nullopt;
  line.remove_prefix(label.size());
  int status = -1;
  std::from_chars(line.data(), line.data() + line.size(), status);
  return guard::outcome_of_exit(status);
}

std::optional<guard::Outcome> outcome_of_status(const json::Value& status) {
  return status.number() != nullptr ? outcome_after("", status.number()->text) : std::nullopt;
}

guard::Outcome outcome_of_result(const json::Value& result) {
  return is_true(result["isError"]) ? guard::outcome_of_error(json::compact(result["content"]))
                                    : guard::Outcome::succeeded;
}

std::vector<guard::McpName> mcp_names_in(std::string_view name, char separator) {
  constexpr std::size_t longest_name = 256;
  std::vector<guard::McpName> names;
  if (name.size() > longest_name) return names;
  for (std::size_t at = 1; at + 1 < name.size(); ++at) {
    if (name[at] == separator)
      names.push_back({std::string(name.substr(0, at)), std::string(name.substr(at + 1))});
  }
  return names;
}

json::Value settings_or_null(const os::Project& project, std::string_view file) {
  const Result<app::Source> source = app::load_file(project.path(file));
  if (!source) return {};
  Result<json::Value> settings = source->parse();
  return settings ? *std::move(settings) : json::Value();
}

std::string all_hooks_disabled(const os::Project& project,
                               std::initializer_list<std::string_view> files) {
  for (const std::string_view file : files) {
    const json::Value settings = settings_or_null(project, file);
    if (const bool* const off = settings["disableAllHooks"].boolean())
      return *off ? text::format("disableAllHooks in {}", file) : "";
  }
  return {};
}

}  // namespace babelci::hooks
