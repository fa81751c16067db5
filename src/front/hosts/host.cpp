#include "front/hosts/host.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <stdexcept>

#include "core/command/input.hpp"
#include "core/text/text.hpp"

namespace babelci::hooks {

const Subscription* subscription_to(const Host& host, std::string_view event) {
  // Cursor spells the same events with a small first letter.
  const std::string wanted = text::ascii_lower(event);
  for (const Subscription& one : host.subscriptions) {
    if (text::ascii_lower(one.event) == wanted) return &one;
  }
  return nullptr;
}

const Subscription& subscription_at(const Host& host, Moment moment) {
  for (const Subscription& one : host.subscriptions) {
    if (one.moment == moment) return one;
  }
  throw std::logic_error("the host has no such event");
}

std::string render(const Host& host, const Reply& reply, std::string_view event) {
  json::Object out = host.encode(reply, event);
  if (!reply.notice.empty()) out.set("systemMessage", reply.notice);
  return out.empty() ? std::string(host.silence) : json::compact(std::move(out)) + "\n";
}

json::Object encode_as_claude(const Reply& reply, std::string_view event) {
  using Ruling = Reply::Ruling;
  if (reply.ruling == Ruling::block_stop) return {{"decision", "block"}, {"reason", reply.reason}};
  if (reply.ruling == Ruling::none && reply.context.empty()) return {};
  json::Object specific{{"hookEventName", event}};
  if (reply.ruling == Ruling::none) {
    specific.set("additionalContext", reply.context);
  } else {
    specific.set("permissionDecision", reply.ruling == Ruling::ask ? "ask" : "deny");
    specific.set("permissionDecisionReason", reply.reason);
  }
  return {{"hookSpecificOutput", std::move(specific)}};
}

std::size_t size_in_bytes(std::string_view text) { return text.size(); }

bool is_shell_call(const Event& event) {
  return guard::kind_of(event.fields["tool_name"].text()) == guard::ToolKind::shell;
}

std::optional<guard::Outcome> outcome_after(std::string_view label, std::string_view line) {
  if (!line.starts_with(label)) return std::nullopt;
  line.remove_prefix(label.size());
  int status = -1;
  std::from_chars(line.data(), line.data() + line.size(), status);
  return guard::outcome_of_exit(status);
}

guard::Outcome outcome_of_error(std::string_view message) {
  constexpr std::string_view signs[] = {"timed out", "timeout", "interrupt", "abort",
                                        "cancel",    "killed",  "signal",    "connection closed"};
  const std::string lower = text::ascii_lower(message);
  const bool cut_short = std::any_of(std::begin(signs), std::end(signs), [&](auto sign) {
    return lower.find(sign) != std::string::npos;
  });
  return cut_short ? guard::Outcome::unknown : guard::Outcome::failed;
}

json::Value settings_or_null(const os::Project& project, std::string_view file) {
  const Result<app::Source> source = app::load_file(project.path(file));
  if (!source) return {};
  Result<json::Value> settings = source->parse();
  return settings ? *std::move(settings) : json::Value();
}

}  // namespace babelci::hooks
