// The moments that put words into the agent's context.

#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "front/hooks/moments.hpp"
#include "front/hooks/recording.hpp"
#include "guard/store/overview.hpp"
#include "handoff/commands/author/brief.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::hooks {
namespace {

constexpr std::string_view habits =
    "Record what the next agent will need with `babelci add`. Never edit .babel/ by hand.";
constexpr std::string_view brackets_note =
    "This host escapes angle brackets in the text above. `babelci brief` has the exact words.";

/// Cuts at a line's end, and says so.
std::string cut_to(std::size_t bytes, std::string text) {
  if (text.size() <= bytes) return text;
  text.resize(text.rfind('\n', bytes) + 1);
  return text + "INCOMPLETE: more did not fit. Run `babelci hook doctor` to see it.";
}

std::string guard_brief(const Occasion& occasion, std::size_t room) {
  std::string lines;
  for (const std::string& note : app::guard_notes(occasion.project)) lines += "- " + note + "\n";
  return lines.empty() ? "" : cut_to(room, "# From the babelci guard\n" + lines);
}

/// The brief in at most `room` of the host's units.
std::string fitted_brief(const Occasion& occasion, std::size_t room) {
  const os::Project& project = occasion.project;
  if (!os::exists(project.file(app::handoff_file)) &&
      !os::exists(project.file(app::expectation_file)))
    return guard_brief(occasion, room);
  for (std::size_t budget = room;;) {
    std::string markdown = app::brief_project(project, budget).brief.markdown;
    const std::size_t size = occasion.host.measure(markdown);
    if (size <= room) return markdown + "\n" + std::string(habits);
    // The budget counts characters, and a host may count more than one unit for each.
    budget = std::min(budget, utf8::length(markdown) * room / size) * 19 / 20;
  }
}

/// The news, then the brief, within the host's cap.
std::string context_with_brief(const Occasion& occasion, const std::string& news) {
  const Host& host = occasion.host;
  std::string context = cut_to(host.context_cap / 2, news);
  const std::size_t reserved = host.measure(context) + habits.size() + brackets_note.size() + 8;
  add_paragraph(context, fitted_brief(occasion, host.context_cap - reserved));
  if (host.escapes_angle_brackets && context.find_first_of("<>") != std::string::npos)
    add_paragraph(context, brackets_note);
  return context;
}

/// The brief up to the end of its MUSTs, or "" when it has none.
std::string musts_of(const std::string& brief) {
  const std::size_t musts = brief.find("\n## MUST\n");
  if (musts == std::string::npos) return {};
  const std::size_t rest = brief.find("\n## ", musts + 1);
  return rest == std::string::npos ? brief
                                   : brief.substr(0, rest) + "\n`babelci brief` shows the rest.";
}

std::string near_miss_text(const std::vector<std::string>& lines) {
  if (lines.empty()) return {};
  return text::format(
      "babelci did not record \"{}\"{}. To record a constraint, start a line with must: or "
      "should:, outside any list or code, and put its words on that line.",
      text::excerpt(lines[0]),
      lines.size() == 1 ? "" : " or " + text::count(lines.size() - 1, "more line"));
}

std::string record_prompt(const os::Project& project, std::string_view prompt) {
  const PromptReading reading = read_prompt(prompt);
  if (reading.directives.size() > directive_limit) {
    return text::format(
        "babelci has NOT recorded this prompt's {} constraints: the limit is {} a prompt. Give "
        "them in parts, or use `babelci import`.",
        reading.directives.size(), directive_limit);
  }
  std::string news = recording_text(record(project, reading.directives));
  add_paragraph(news, near_miss_text(reading.near_misses));
  return news;
}

}  // namespace

Reply at_start(const Occasion& occasion) {
  Reply reply{.notice = recording_text(record(occasion.project, {}))};
  reply.context = context_with_brief(occasion, reply.notice);

  const SessionStore store = occasion.store();
  Session session = store.load();
  const std::string_view source = occasion.event.fields["source"].text();
  // What changed after a clean stop was not this agent's doing, but a loss outlives a resume.
  const bool carries_on = source == "compact" || (source == "resume" && !session.settled);
  session.compaction.clear();
  if (source != "compact") session.blocks = 0;
  note_failure(reply, carries_on && store.has_baseline() ? store.save(session)
                                                         : store.take_baseline(session));
  return reply;
}

Reply at_subagent_start(const Occasion& occasion) {
  return {.context = context_with_brief(occasion, recording_text(record(occasion.project, {})))};
}

Reply before_compaction(const Occasion& occasion) {
  const SessionStore store = occasion.store();
  Session session = store.load();
  if (session.compaction != "manual")
    session.compaction = occasion.event.fields["trigger"].text() == "manual" ? "manual" : "auto";
  Reply reply;
  note_failure(reply, store.save(session));
  return reply;
}

std::string brief_after_compaction(const Occasion& occasion) {
  const SessionStore store = occasion.store();
  Session session = store.load();
  const std::string trigger = std::exchange(session.compaction, {});
  if (trigger.empty()) return {};
  // If this fails, the brief is only repeated.
  static_cast<void>(store.save(session));
  std::string news = recording_text(record(occasion.project, {}));
  if (trigger == "manual") return context_with_brief(occasion, news);
  // The automatic event fires before each size check, so what follows it has to stay short.
  add_paragraph(news, musts_of(context_with_brief(occasion, {})));
  return news;
}

Reply at_prompt(const Occasion& occasion) {
  const std::string_view prompt = occasion.event.fields["prompt"].text();
  const bool is_from_user =
      occasion.event.fields["agent_id"].is_null() && !text::trim(prompt).starts_with(block_opening);
  if (!is_from_user) return {};
  Reply reply{.notice = record_prompt(occasion.project, prompt)};

  const SessionStore store = occasion.store();
  Session session = store.load();
  const bool has_moved_on = has_new_task(occasion);
  reply.context = has_moved_on || !session.compaction.empty()
                      ? context_with_brief(occasion, reply.notice)
                      : cut_to(occasion.host.context_cap - 100, reply.notice);
  session.compaction.clear();
  session.blocks = 0;
  session.settled = false;
  note_failure(reply, has_moved_on || !store.has_baseline() ? store.take_baseline(session)
                                                            : store.save(session));
  return reply;
}

}  // namespace babelci::hooks
