// The moments that put words into the agent's context: a start, and a prompt.

#include "core/text/text.hpp"
#include "front/hooks/baseline.hpp"
#include "front/hooks/briefing.hpp"
#include "front/hooks/recording.hpp"
#include "front/hooks/reminders.hpp"
#include "front/hooks/speaker.hpp"
#include "front/hooks/watching.hpp"
#include "guard/store/overview.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::hooks {
namespace {

std::string near_miss_text(const std::vector<std::string>& lines, std::string_view cure) {
  if (lines.empty()) return {};
  return text::format("babelci did not record \"{}\"{}. {}", text::excerpt(lines[0]),
                      lines.size() == 1 ? "" : " or " + text::count(lines.size() - 1, "more line"),
                      cure);
}

RuleNews record_prompt(const Occasion& occasion, const Prompt& prompt) {
  PromptReading reading = read_prompt(prompt.users);
  std::string refusal;
  if (reading.directives.size() > directive_limit) {
    refusal = text::format(
        "babelci has NOT recorded this prompt's {} constraints: the limit is {} a prompt. Give "
        "them in parts, or use `babelci import`.",
        reading.directives.size(), directive_limit);
    reading.directives.clear();
  }
  RuleNews news = keep_prompt_rules(occasion, reading.directives);
  if (!reading.directives.empty()) add_paragraph(news.events, news.standing);
  add_paragraph(news.events, refusal);
  add_paragraph(
      news.events,
      near_miss_text(reading.near_misses,
                     "To record a constraint, start a line with must: or should:, outside "
                     "any list or code, and put its words on that line."));
  std::vector<std::string> piped;
  for (Directive& one : read_prompt(prompt.doubtful).directives)
    piped.push_back(std::move(one.text));
  add_paragraph(news.events,
                near_miss_text(piped,
                               "It may have been piped in. To record a constraint, put it in "
                               "the last paragraph of the prompt's own text."));
  return news;
}

std::string guard_news(const Occasion& occasion) {
  std::string news;
  for (const os::Project& project : occasion.projects) {
    const auto guard = app::ProjectGuard::find(project, project.root);
    if (guard && *guard) add_paragraph(news, app::take_news(**guard));
  }
  return news;
}

/// What changed after a clean stop was not this agent's doing, but a loss outlives all else.
Status settle_baselines(const Occasion& occasion, const SessionStore& store) {
  const std::string_view source = occasion.event.source();
  const Session session = store.load();
  const bool carries_on =
      source == "compact" || source == "clear" || (source == "resume" && !session.settled);
  // After /clear, a host gives the session a new id.
  const std::optional<SessionStore> predecessor =
      source == "clear" && session.updated_ms == 0 ? store.latest() : std::nullopt;
  for (const os::Project& project : occasion.projects) {
    const Baseline baseline(project, store);
    if (predecessor) TRY(baseline.inherit(*predecessor));
    TRY(carries_on ? baseline.ensure() : baseline.take());
  }
  return {};
}

/// Whether the owner has started another task in any of the projects.
bool follow_baselines(const Occasion& occasion, const SessionStore& store, Reply& reply) {
  bool has_moved_on = false;
  for (const os::Project& project : occasion.projects) {
    const Baseline baseline(project, store);
    note_failure(reply, baseline.ensure());
    const Result<bool> followed = baseline.follow_new_task(app::read_project(project));
    if (!followed) note_failure(reply, followed.error());
    has_moved_on = has_moved_on || (followed && *followed);
  }
  return has_moved_on;
}

}  // namespace

Reply at_start(const Occasion& occasion) {
  const RuleNews news = keep_prompt_rules(occasion, {});
  Reply reply{.notice = news.events};
  const bool is_heard =
      occasion.event.source() != "clear" || occasion.host.takes_context_after_clear;
  reply.context = context_with_brief(occasion, news.events);
  add_paragraph(reply.notice, guard_news(occasion));

  const SessionStore store = occasion.store();
  note_failure(reply, settle_baselines(occasion, store));
  watch_files(occasion, Moment::start, reply);
  Session session = store.load();
  if (std::exchange(session.announced, news.digest()) != news.digest())
    add_paragraph(reply.notice, news.standing);
  session.compaction = is_heard ? "" : "manual";
  skip_old_summaries(occasion, session);
  if (occasion.event.source() != "compact") session.blocks = 0;
  note_failure(reply, store.save(session));
  return reply;
}

Reply at_subagent_start(const Occasion& occasion) {
  return {.context = context_with_brief(occasion, keep_prompt_rules(occasion, {}).events)};
}

Reply at_prompt_without_project(const Occasion& occasion) {
  Reply reply;
  if (!occasion.is_user_level || occasion.event.is_from_subagent()) return reply;
  if (const std::optional<Prompt> prompt = users_prompt(occasion))
    note_failure(reply, follow_reminders(occasion, prompt->users));
  return reply;
}

Reply at_prompt(const Occasion& occasion) {
  if (occasion.event.is_from_subagent()) return {};
  const std::optional<Prompt> prompt = users_prompt(occasion);
  const RuleNews news = prompt ? record_prompt(occasion, *prompt) : RuleNews();
  Reply reply{.notice = news.events};
  const SessionStore store = occasion.store();
  if (prompt) note_failure(reply, follow_reminders(occasion, prompt->users));
  const bool has_moved_on = prompt && follow_baselines(occasion, store, reply);
  if (prompt) watch_files(occasion, Moment::prompt, reply);

  Session session = store.load();
  if (prompt && std::exchange(session.announced, news.digest()) != news.digest() &&
      reply.notice.find(news.standing) == std::string::npos)
    add_paragraph(reply.notice, news.standing);
  const bool is_due = take_compaction(occasion, session, Moment::prompt) || has_moved_on;
  if (takes_context(occasion.host, Moment::prompt)) {
    reply.context = is_due ? context_with_brief(occasion, reply.notice)
                           : cut_to(occasion.host.context_cap - 100, reply.notice);
  } else if (is_due) {
    session.compaction = "manual";
  }
  session.briefed = is_due || holds_brief(occasion.event.prompt());
  session.settled = false;
  if (prompt) {
    session.blocks = 0;
    add_paragraph(reply.notice, guard_news(occasion));
  }
  note_failure(reply, store.save(session));
  return reply;
}

}  // namespace babelci::hooks
