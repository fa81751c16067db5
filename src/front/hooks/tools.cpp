// The guard before each tool call, and the outcome after it.

#include <algorithm>

#include "core/text/text.hpp"
#include "front/hooks/advice.hpp"
#include "front/hooks/briefing.hpp"
#include "front/hooks/reminders.hpp"
#include "front/hooks/speaker.hpp"
#include "guard/report/decision.hpp"
#include "guard/rules/packs.hpp"
#include "guard/store/call_guard.hpp"
#include "guard/store/overview.hpp"

namespace babelci::hooks {
namespace {

/// A ticket is this, and then the call's id.
std::string ticket_opening(const Event& event) { return text::format("{} ", event.session()); }

app::ToolCall call_of(const Occasion& occasion) {
  const Event& event = occasion.event;
  app::ToolCall call{occasion.host.action(event, occasion.folder), occasion.folder,
                     std::string(event.call_id()), occasion.origin};
  if (occasion.host.recorded_outcome != nullptr && !call.id.empty())
    call.ticket = ticket_opening(event) + call.id;
  call.has_default_packs = occasion.is_user_level;
  return call;
}

std::string question_text(const guard::Decision& decision) {
  std::string question = "babelci guard: this needs your approval.";
  for (const guard::Reason& reason : decision.reasons)
    question += text::format("\n  rule {}: {}", text::excerpt(reason.rule), reason.message);
  return question;
}

void note_unrecorded(Reply& reply, const Status& recorded) {
  if (recorded) return;
  add_paragraph(reply.notice,
                "babelci could not record a call's outcome: " + with_cure(recorded.error()));
}

/// For a call that may hand a prompt to a subagent or a timer.
void follow_prompt(const Occasion& occasion, const guard::Action& action, Reply& reply) {
  const std::string_view prompt = action.input["prompt"].text();
  if (prompt.empty()) return;
  note_failure(reply, note_agents_prompt(occasion, prompt));
  if (action.tool != occasion.host.subagent_tool || holds_brief(prompt)) return;
  const std::string brief = context_with_brief(occasion, {});
  if (brief.empty()) return;
  reply.input = action.input;
  reply.input.object()->set("prompt", text::format("{}\n\n{}", prompt, brief));
}

}  // namespace

Reply cannot_decide(const Error& error) {
  return {Reply::Ruling::deny,
          "babelci guard: denied, because the call could not be checked: " + with_cure(error) +
              "\nStop and tell the user. `babelci hook doctor`, run in their own terminal, shows "
              "what to repair."};
}

void settle_from_transcript(const Occasion& occasion, Reply& reply) {
  if (occasion.host.recorded_outcome == nullptr) return;
  const std::string opening = ticket_opening(occasion.event);
  note_unrecorded(reply, app::settle_by_ticket(occasion.folder, [&](std::string_view ticket) {
                    if (!ticket.starts_with(opening)) return std::optional<guard::Outcome>();
                    return occasion.host.recorded_outcome(occasion.event,
                                                          ticket.substr(opening.size()));
                  }));
}

Reply before_tool(const Occasion& occasion) {
  Reply reply;
  settle_from_transcript(occasion, reply);
  const app::ToolCall call = call_of(occasion);
  Result<app::CallGuard> guard = app::CallGuard::open(call);
  if (guard && !guard->projects().empty() && call.action.tool.empty())
    return cannot_decide({"the event has no \"tool_name\""});
  if (guard) remind(occasion, call.action, *guard, reply);
  if (reply.ruling != Reply::Ruling::none) return reply;
  const Result<guard::Decision> decision = guard ? guard->claim() : guard.error();
  if (!decision) return cannot_decide(decision.error());
  // Where nothing can pass it on now, the news waits for the next prompt.
  if (occasion.host.shows_notices) {
    for (const app::ProjectGuard& project : guard->projects())
      add_paragraph(reply.notice, app::take_news(project));
  }
  if (decision->allows()) {
    advise(occasion, *decision, reply);
    follow_prompt(occasion, call.action, reply);
  } else if (decision->needs_only_approval() && occasion.host.can_ask &&
             !occasion.event.rules_out_asking()) {
    reply.ruling = Reply::Ruling::ask;
    reply.reason = question_text(*decision);
    advise(occasion, *decision, reply);
  } else {
    reply.ruling = Reply::Ruling::deny;
    reply.reason = text::format("babelci guard: {}", text::trim(report::decision_text(*decision)));
    if (occasion.is_user_level && occasion.projects.empty() &&
        std::any_of(decision->rules.begin(), decision->rules.end(), guard::is_pack_rule))
      reply.reason +=
          "\nTo change a rule for this repository, the owner first runs `babelci setup`.";
  }
  return reply;
}

Reply after_tool(const Occasion& occasion) {
  Reply reply{.context = brief_after_compaction(occasion)};
  add_paragraph(reply.context, take_advice(occasion));
  note_unrecorded(reply, app::record_outcome(call_of(occasion), [&] {
                    return occasion.host.outcome(occasion.event);
                  }));
  return reply;
}

}  // namespace babelci::hooks
