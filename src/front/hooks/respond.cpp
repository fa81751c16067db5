#include <algorithm>
#include <exception>

#include "core/os/memory.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "front/hooks/claims.hpp"
#include "front/hooks/moments.hpp"
#include "front/hooks/recall.hpp"
#include "front/hooks/user_level.hpp"
#include "guard/store/overview.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::hooks {
namespace {

std::string absolute(std::string folder) {
  if (!folder.starts_with('/')) {
    if (const Result<std::string> here = os::current_folder()) folder = os::join(*here, folder);
  }
  return os::resolve(folder);
}

Occasion occasion_of(const Host& host, const Event& event) {
  Occasion occasion{host, event, absolute(std::string(event.folder())), {}, {}};
  if (const auto root =
          host.root_variable != nullptr ? os::environment(host.root_variable) : std::nullopt)
    occasion.origin = *root == occasion.folder ? *root : absolute(*root);
  occasion.projects = os::projects_around(occasion.folder);
  // A `cd` to somewhere else must not switch the hooks off.
  if (occasion.projects.empty() && !occasion.origin.empty())
    occasion.projects = os::projects_around(occasion.origin);
  return occasion;
}

Reply after_failure(Moment moment, const Occasion& occasion, const Error& error) {
  const std::vector<os::Project>& projects = occasion.projects;
  if (moment == Moment::before_tool) {
    return std::any_of(projects.begin(), projects.end(), app::has_contract) ? cannot_decide(error)
                                                                            : Reply();
  }
  if (projects.empty()) return {};
  return {.notice = text::format("babelci {}: {}",
                                 moment == Moment::prompt ? "has NOT recorded any must: line"
                                 : moment == Moment::stop ? "has NOT checked the handoff"
                                                          : "could not handle an event",
                                 with_cure(error))};
}

Reply handle(Moment moment, const Occasion& occasion) {
  if (const std::optional<Error>& damage = occasion.event.damage) {
    return after_failure(moment, occasion,
                         {"the host's event is unreadable: " + damage->message, "Try again."});
  }
  // From outside, a call can still reach into a project, and a stop can find that one has gone.
  const bool has_project = !occasion.projects.empty();
  switch (moment) {
    case Moment::start: return has_project ? at_start(occasion) : Reply();
    case Moment::subagent_start: return has_project ? at_subagent_start(occasion) : Reply();
    case Moment::compaction: return has_project ? before_compaction(occasion) : Reply();
    case Moment::prompt:
      return has_project ? at_prompt(occasion) : at_prompt_without_project(occasion);
    case Moment::before_tool: return before_tool(occasion);
    case Moment::after_tool: return after_tool(occasion);
    case Moment::stop: return at_stop(occasion);
  }
  return {};
}

Reply reply_to(Occasion occasion, Moment moment) {
  try {
    if (occasion.event.damage || moment == Moment::before_tool) return handle(moment, occasion);
    const Recall recall(occasion, moment);
    occasion.room_to_leave = recall.room_wanted();
    Reply reply = handle(moment, occasion);
    recall.add_to(reply);
    if (moment == Moment::stop) check_claims(occasion, reply);
    return reply;
  } catch (const std::exception& broken) {
    return after_failure(moment, occasion,
                         {text::format("internal error: {}", broken.what()),
                          "This is a bug in babelci. Please report it."});
  }
}

Event event_from(const Result<std::string>& input) {
  if (!input) return {{}, input.error()};
  try {
    return read_event(*input);
  } catch (const std::bad_alloc&) {
    return {{}, Error{"out of memory"}};
  }
}

/// Some hosts also run the hooks that were installed for another.
const Host& sender_of(const Event& event, const Host& addressed) {
  for (const Host* const host : hosts()) {
    if (addressed.runs_in_other_hosts && host->has_sent != nullptr && host->has_sent(event))
      return *host;
  }
  return addressed;
}

}  // namespace

const os::Project* Occasion::project() const {
  for (const os::Project& one : projects) {
    if (os::exists(one.file(app::handoff_file)) || os::exists(one.file(app::expectation_file)))
      return &one;
  }
  return projects.empty() ? nullptr : projects.data();
}

std::string respond(const Host& addressed, std::string_view name, const Result<std::string>& input,
                    bool is_user_level) {
  Event event = event_from(input);
  const Host& host = sender_of(event, addressed);
  if (event.name.empty()) event.name = name;
  if (event.name.empty() && host.name_by_shape != nullptr) event.name = host.name_by_shape(event);
  if (event.name.empty()) {
    if (!event.damage) event.damage = Error{"it has no \"hook_event_name\""};
    // An event that has lost its name may be a tool call, which must not pass unchecked.
    event.name =
        subscription_at(host, event.follows_a_block() ? Moment::stop : Moment::before_tool).event;
  }
  const Subscription* const subscription = subscription_to(host, event.name);
  if (subscription == nullptr) return std::string(addressed.silence);
  Occasion occasion = occasion_of(host, event);
  occasion.is_user_level = is_user_level;
  if (is_answered_elsewhere(occasion, *subscription, addressed))
    return std::string(addressed.silence);
  const Reply reply = reply_to(occasion, subscription->moment);
  const Subscription* const as_addressed =
      host.translates_replies ? subscription_to(addressed, event.name) : nullptr;
  return as_addressed != nullptr ? render(addressed, reply, *as_addressed)
                                 : render(host, reply, *subscription);
}

void add_paragraph(std::string& text, std::string_view paragraph) {
  if (!text.empty() && !paragraph.empty()) text += "\n\n";
  text += paragraph;
}

void note_failure(Reply& reply, const Status& saved) {
  constexpr std::string_view opening =
      "babelci cannot keep this session's state, so it may miss a loss: ";
  if (saved || reply.notice.find(opening) != std::string::npos) return;
  add_paragraph(reply.notice, std::string(opening) + with_cure(saved.error()));
}

}  // namespace babelci::hooks
