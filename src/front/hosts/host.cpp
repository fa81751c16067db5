#include "front/hosts/host.hpp"

#include <stdexcept>

#include "core/text/text.hpp"
#include "guard/shell/options.hpp"

namespace babelci::hooks {

guard::Action plain_action(const Event& event, const std::string& /*folder*/) {
  const json::Value& input = event.tool_input();
  return {std::string(event.tool()), input.is_null() ? json::Object() : input};
}

Prompt plain_prompt(const Event& event) { return {std::string(event.prompt())}; }

std::size_t size_in_bytes(std::string_view text) { return text.size(); }

const Subscription* subscription_to(const Host& host, std::string_view event) {
  // Hosts that run each other's hooks spell the same events with a small first letter.
  const std::string wanted = text::ascii_lower(event);
  for (const Subscription& one : host.subscriptions) {
    if (text::ascii_lower(one.event) == wanted ||
        (!wanted.empty() && shell::listed(text::ascii_lower(one.aliases), wanted)))
      return &one;
  }
  return nullptr;
}

const Subscription& subscription_at(const Host& host, Moment moment) {
  for (const Subscription& one : host.subscriptions) {
    if (one.moment == moment) return one;
  }
  throw std::logic_error("the host has no such event");
}

bool takes_context(const Host& host, Moment moment) {
  return moment == Moment::start || moment == Moment::subagent_start ||
         moment == Moment::after_tool || (moment == Moment::prompt && host.takes_context_at_prompt);
}

std::string render(const Host& host, Reply reply, const Subscription& subscription) {
  const bool is_passed_on = !host.shows_notices && !reply.notice.empty() &&
                            reply.context.find(reply.notice) == std::string::npos;
  if (is_passed_on && takes_context(host, subscription.moment))
    reply.context +=
        (reply.context.empty() ? "Tell the user: " : "\n\nTell the user: ") + reply.notice;
  json::Object out = host.encode(reply, subscription.event);
  if (host.shows_notices && !reply.notice.empty()) out.set("systemMessage", reply.notice);
  return out.empty() ? std::string(host.silence) : json::compact(std::move(out)) + "\n";
}

}  // namespace babelci::hooks
