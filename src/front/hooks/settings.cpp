#include "front/hooks/settings.hpp"

#include <algorithm>

#include "core/json/path.hpp"
#include "core/os/own_program.hpp"
#include "core/text/text.hpp"

namespace babelci::hooks {
namespace {

bool is_grouped(const Host& host) { return host.wiring.layout == Wiring::Layout::grouped; }

std::string echo(const Host& host, const Reply& reply, const Subscription& subscription) {
  const std::string bytes = render(host, reply, subscription);
  return "echo " + text::shell_word(bytes.empty() ? "{}" : text::trim(bytes));
}

/// What the shell says when babelci is missing or dies. Left alone, some hosts would go on
/// unguarded and others would refuse everything, all without naming the repair.
std::string fallback(const Host& host, const Subscription& subscription) {
  const std::string trouble = missing_program_text(host);
  if (subscription.moment == Moment::before_tool) {
    return text::format("if {}; then {}; else echo '{{}}'; fi", host.wiring.contract_test,
                        echo(host, {Reply::Ruling::deny, trouble}, subscription));
  }
  const bool is_frequent =
      subscription.moment == Moment::after_tool || subscription.moment == Moment::compaction;
  return is_frequent ? "echo '{}'" : echo(host, {.notice = trouble}, subscription);
}

std::string command_for(const Host& host, const Subscription& subscription,
                        std::string_view program) {
  const std::string name =
      host.name_by_shape != nullptr ? text::format(" {}", subscription.event) : "";
  return text::format("{}{}{}{} || {}", program == "babelci" ? os::with_spare_path : "", program,
                      run_words(host), name, fallback(host, subscription));
}

json::Value entry_for(const Host& host, const Subscription& subscription) {
  // A hook that times out lets the tool run, and a rule's probe may be slow.
  const int seconds = subscription.moment == Moment::before_tool ? 600 : 120;
  json::Object handler{{"type", "command"}};
  handler.set(host.wiring.command_key, command_for(host, subscription, "babelci"));
  handler.set(host.wiring.timeout_key, seconds * host.wiring.timeout_units_per_second);
  if (!is_grouped(host)) return handler;
  json::Array handlers;
  handlers.emplace_back(std::move(handler));
  return json::Object{{"hooks", std::move(handlers)}};
}

std::string_view command_in(const Host& host, const json::Value& handler) {
  return handler[host.wiring.command_key].text();
}

/// In the flat layout, an event's entry is its own only handler.
std::span<const json::Value> handlers_in(const Host& host, const json::Value& entry) {
  return is_grouped(host) ? std::span(entry["hooks"].items()) : std::span(&entry, 1);
}

bool runs_babelci(const Host& host, const json::Value& handler) {
  const std::string_view command = command_in(host, handler);
  const std::size_t words = command.find(run_words(host));
  return words != std::string_view::npos && command.find("babelci") < words;
}

bool is_ours(const Host& host, const json::Value& handler) {
  return !program_of(host, command_in(host, handler)).empty();
}

bool is_wired_once(const Host& host, const json::Value& groups) {
  std::size_t entries = 0;
  for (const json::Value& group : groups.items()) {
    const std::string_view matcher = group["matcher"].text();
    for (const json::Value& handler : handlers_in(host, group)) {
      if (!runs_babelci(host, handler)) continue;
      if (!matcher.empty() && matcher != "*" && matcher != ".*") return false;
      ++entries;
    }
  }
  return entries == 1;
}

json::Array* handlers_of(json::Value& group) {
  return group["hooks"].array() != nullptr ? group.object()->find("hooks")->array() : nullptr;
}

/// Also removes the groups that held nothing else. False when there was none of ours.
bool remove_ours(const Host& host, json::Array& groups) {
  const auto ours = [&](const json::Value& handler) { return is_ours(host, handler); };
  if (!is_grouped(host)) return std::erase_if(groups, ours) != 0;
  bool removed_any = false;
  json::Array kept;
  for (json::Value& group : groups) {
    json::Array* const handlers = handlers_of(group);
    const bool removed = handlers != nullptr && std::erase_if(*handlers, ours) != 0;
    removed_any = removed_any || removed;
    if (!removed || !handlers->empty()) kept.push_back(std::move(group));
  }
  groups = std::move(kept);
  return removed_any;
}

/// Brings the command up to date. A path to the program and a time-out stay as the user set them.
void refresh(const Host& host, const Subscription& subscription, json::Array& groups) {
  const auto refresh_one = [&](json::Value& handler) {
    const std::string_view program = program_of(host, command_in(host, handler));
    if (!program.empty())
      handler.object()->set(host.wiring.command_key, command_for(host, subscription, program));
  };
  for (json::Value& group : groups) {
    if (!is_grouped(host)) {
      refresh_one(group);
    } else if (json::Array* const handlers = handlers_of(group)) {
      std::for_each(handlers->begin(), handlers->end(), refresh_one);
    }
  }
}

void wire(const Host& host, const Subscription& subscription, json::Value& groups) {
  if (is_wired_once(host, groups)) return refresh(host, subscription, *groups.array());
  remove_ours(host, *groups.array());
  if (!is_wired_once(host, groups)) groups.array()->push_back(entry_for(host, subscription));
}

json::Value& member_or(json::Value& object, std::string_view key, json::Value fresh) {
  return object[key].is_null() ? object.object()->set(key, std::move(fresh))
                               : *object.object()->find(key);
}

}  // namespace

std::string run_words(const Host& host) {
  return text::format(" hook run {}{}", host.wiring.options, host.name);
}

std::string missing_program_text(const Host& host) {
  return text::format(
      "babelci did not run. To install it, put the program from a release on PATH, or run `make "
      "install` in its source. To do without it, remove its hooks from {}.",
      host.wiring.file);
}

Result<json::Value> with_hooks(const Host& host, json::Value settings) {
  if (settings.object() == nullptr) return Error{"expected an object", "", "$"};
  if (!is_grouped(host)) member_or(settings, "version", 1);
  json::Value& hooks = member_or(settings, "hooks", json::Object());
  if (hooks.object() == nullptr) return Error{"expected an object", "", "$.hooks"};
  for (const Subscription& subscription : host.subscriptions) {
    json::Value& groups = member_or(hooks, subscription.event, json::Array());
    if (groups.array() == nullptr)
      return Error{"expected a list", "", json::member_path("$.hooks", subscription.event)};
    wire(host, subscription, groups);
  }
  return settings;
}

json::Value without_hooks(const Host& host, json::Value settings) {
  const json::Object* const events = settings["hooks"].object();
  if (events == nullptr || events->empty()) return settings;
  json::Object kept;
  for (json::Member event : *events) {
    json::Array* const groups = event.value.array();
    const bool emptied = groups != nullptr && remove_ours(host, *groups) && groups->empty();
    if (!emptied) kept.append(std::move(event.key), std::move(event.value));
  }
  if (kept.empty()) {
    settings.object()->erase("hooks");
  } else {
    settings.object()->set("hooks", std::move(kept));
  }
  return settings;
}

std::vector<std::string_view> faulty_events(const Host& host, const json::Value& settings) {
  std::vector<std::string_view> events;
  for (const Subscription& one : host.subscriptions) {
    if (!is_wired_once(host, settings["hooks"][one.event])) events.push_back(one.event);
  }
  return events;
}

std::vector<std::string> hook_commands(const Host& host, const json::Value& settings) {
  std::vector<std::string> commands;
  for (const Subscription& one : host.subscriptions) {
    for (const json::Value& group : settings["hooks"][one.event].items()) {
      for (const json::Value& handler : handlers_in(host, group)) {
        if (runs_babelci(host, handler)) commands.emplace_back(command_in(host, handler));
      }
    }
  }
  return commands;
}

std::string_view program_of(const Host& host, std::string_view command) {
  const std::string words = run_words(host);
  if (command.starts_with(os::with_spare_path)) command.remove_prefix(os::with_spare_path.size());
  const std::string_view program = command.substr(0, command.find(' '));
  command.remove_prefix(program.size());
  if ((program != "babelci" && !program.ends_with("/babelci")) || !command.starts_with(words))
    return {};
  command.remove_prefix(words.size());
  for (const Subscription& one : host.subscriptions) {
    const std::string name = text::format(" {}", one.event);
    if (command == name || command.starts_with(name + " ")) command.remove_prefix(name.size());
  }
  const bool has_our_ending =
      command.empty() || command.starts_with(" || echo '{") || command.starts_with(" || if [ -e ");
  return has_our_ending ? program : std::string_view();
}

}  // namespace babelci::hooks
