#include <exception>

#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "front/hooks/moments.hpp"
#include "front/hooks/recording.hpp"
#include "guard/store/overview.hpp"

namespace babelci::hooks {
namespace {

/// The project that the agent stands in, or else the one that its session began in: a `cd` to
/// somewhere else must not switch the guard off.
std::optional<os::Project> project_for(const Host& host, const Event& event, Moment moment) {
  std::string folder(event.folder());
  if (!folder.starts_with('/')) {
    if (const Result<std::string> here = os::current_folder()) folder = os::join(*here, folder);
  }
  std::optional<os::Project> near = os::find_project(folder);
  const bool is_tool = moment == Moment::before_tool || moment == Moment::after_tool;
  if (near && (!is_tool || app::has_contract(*near))) return near;
  const std::optional<std::string> root =
      host.root_variable != nullptr ? os::environment(host.root_variable) : std::nullopt;
  std::optional<os::Project> first = root ? os::find_project(*root) : std::nullopt;
  return first && (!near || app::has_contract(*first)) ? first : near;
}

Reply after_failure(Moment moment, const os::Project& project, const Error& error) {
  if (moment == Moment::before_tool)
    return app::has_contract(project) ? cannot_decide(error) : Reply();
  return {.notice = text::format("babelci {}: {}",
                                 moment == Moment::prompt ? "has NOT recorded any must: line"
                                 : moment == Moment::stop ? "has NOT checked the handoff"
                                                          : "could not handle an event",
                                 with_cure(error))};
}

Reply handle(Moment moment, const Occasion& occasion) {
  if (const std::optional<Error>& damage = occasion.event.damage) {
    return after_failure(moment, occasion.project,
                         {"the host's event is unreadable: " + damage->message, "Try again."});
  }
  switch (moment) {
    case Moment::start: return at_start(occasion);
    case Moment::subagent_start: return at_subagent_start(occasion);
    case Moment::compaction: return before_compaction(occasion);
    case Moment::prompt: return at_prompt(occasion);
    case Moment::before_tool: return before_tool(occasion);
    case Moment::after_tool: return after_tool(occasion);
    case Moment::stop: return at_stop(occasion);
  }
  return {};
}

Reply reply_to(const Host& host, const Event& event, Moment moment) {
  const std::optional<os::Project> project = project_for(host, event, moment);
  if (!project) return {};
  try {
    return handle(moment, {host, event, *project});
  } catch (const std::exception& broken) {
    return after_failure(moment, *project,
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

}  // namespace

std::string respond(const Host& host, const Result<std::string>& input) {
  const Event event = event_from(input);
  // An event that has lost its name may be a tool call, which must not pass unchecked.
  const Subscription* const subscription =
      event.name().empty()
          ? &subscription_at(host, event.follows_a_block() ? Moment::stop : Moment::before_tool)
          : subscription_to(host, event.name());
  if (subscription == nullptr) return std::string(host.silence);
  return render(host, reply_to(host, event, subscription->moment), subscription->event);
}

void add_paragraph(std::string& text, std::string_view paragraph) {
  if (!text.empty() && !paragraph.empty()) text += "\n\n";
  text += paragraph;
}

void note_failure(Reply& reply, const Status& saved) {
  if (saved) return;
  add_paragraph(reply.notice, "babelci cannot keep this session's state, so it may miss a loss: " +
                                  with_cure(saved.error()));
}

}  // namespace babelci::hooks
