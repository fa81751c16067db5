#include "front/hooks/briefing.hpp"

#include <algorithm>

#include "core/crypto/sha256.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "front/hooks/loaded_notes.hpp"
#include "front/hooks/recording.hpp"
#include "guard/store/overview.hpp"
#include "handoff/commands/author/brief.hpp"
#include "handoff/store/policy.hpp"
#include "handoff/store/prompt_rules.hpp"

namespace babelci::hooks {
namespace {

constexpr std::string_view habits =
    "Record what the next agent will need with `babelci add`. Never edit .babel/ by hand.";
constexpr std::string_view brackets_note =
    "This host escapes angle brackets in the text above. `babelci brief` has the exact words.";

/// For a project with no handoff, as on a branch from before it.
std::string bare_brief(const os::Project& project) {
  std::string lines;
  if (const auto rules = app::missing_prompt_rules(project)) {
    for (const author::PromptRule& rule : *rules)
      lines += text::format("- {}: {}\n", name_of(rule.binding), text::printable(rule.text));
  }
  for (const std::string& note : app::guard_notes(project)) lines += "- " + note + "\n";
  return lines.empty() ? "" : "# From babelci\n" + lines;
}

/// The brief in at most `room` of the host's units.
std::string fitted_brief(const Occasion& occasion, const os::Project& project, std::size_t room) {
  const Host& host = occasion.host;
  const auto already_read = loaded_statements(occasion, project);
  for (std::size_t budget = room;;) {
    std::string markdown = app::brief_project(project, budget, already_read).brief.markdown;
    const std::size_t size = host.measure(markdown);
    if (size <= room) return markdown + "\n" + std::string(habits);
    // The budget counts characters, and a host may count more than one unit for each.
    budget = std::min(budget, utf8::length(markdown) * room / size) * 19 / 20;
  }
}

bool announces_compaction(const Host& host) {
  return std::any_of(host.subscriptions.begin(), host.subscriptions.end(),
                     [](const Subscription& one) { return one.moment == Moment::compaction; });
}

/// Whether the transcript has gained a summary. Empty when there is no transcript to tell.
std::optional<bool> has_new_summary(const Occasion& occasion, Session& session) {
  constexpr std::size_t most_searched = 16U << 20U;
  constexpr std::size_t searched_again = 64U << 10U;
  constexpr std::size_t telling_size = 4U << 10U;
  const auto from = static_cast<std::size_t>(session.searched);
  const Result<os::Tail> tail =
      os::read_tail(std::string(occasion.event.transcript()), from, most_searched);
  if (!tail) return std::nullopt;
  const std::size_t whole_lines = tail->bytes.rfind('\n') + 1;
  const std::string_view lines = std::string_view(tail->bytes).substr(0, whole_lines);
  const std::size_t mark = lines.rfind(occasion.host.summary_mark);
  // To search a little again costs less than to save the place each time.
  if (mark != std::string_view::npos || lines.size() > searched_again || tail->end < from)
    session.searched = static_cast<std::int64_t>(tail->end - (tail->bytes.size() - whole_lines));
  if (mark == std::string_view::npos) return false;
  // The host writes an old summary again whenever it saves the whole history.
  const std::string_view words = lines.substr(mark, telling_size);
  const std::string digest = crypto::sha256(words.substr(0, words.find("\"}"))).hex().substr(0, 16);
  return std::exchange(session.summary, digest) != digest;
}

}  // namespace

std::string cut_to(std::size_t bytes, std::string text) {
  if (text.size() <= bytes) return text;
  text.resize(text.rfind('\n', bytes) + 1);
  return text + "INCOMPLETE: more did not fit. Run `babelci hook doctor` to see it.";
}

bool holds_brief(std::string_view text) { return text.find(habits) != std::string_view::npos; }

std::string context_with_brief(const Occasion& occasion, const std::string& news) {
  const Host& host = occasion.host;
  std::string opening = news;
  const os::Project* briefed = nullptr;
  for (const os::Project& project : occasion.projects) {
    if (os::exists(project.file(app::handoff_file)) ||
        os::exists(project.file(app::expectation_file))) {
      briefed = &project;
      break;
    }
    add_paragraph(opening, bare_brief(project));
  }
  if (briefed == nullptr) return cut_to(host.context_cap - 100, opening);
  std::string context = cut_to(host.context_cap / 2, opening);
  const std::size_t reserved = host.measure(context) + habits.size() + brackets_note.size() + 8;
  const std::size_t room = host.context_cap - reserved;
  const std::size_t shared = room - std::min(occasion.room_to_leave, room * 2 / 3);
  const bool may_share =
      shared == room || app::brief_project(*briefed, shared).brief.omitted_musts == 0;
  add_paragraph(context, fitted_brief(occasion, *briefed, may_share ? shared : room));
  if (host.escapes_angle_brackets && context.find_first_of("<>") != std::string::npos)
    add_paragraph(context, brackets_note);
  return context;
}

Reply before_compaction(const Occasion& occasion) {
  const bool is_sure =
      occasion.host.summary_mark.empty() || occasion.event.fields["trigger"].text() == "manual";
  if (!is_sure && os::exists(std::string(occasion.event.transcript()))) return {};
  const SessionStore store = occasion.store();
  Session session = store.load();
  if (session.compaction != "manual") session.compaction = is_sure ? "manual" : "auto";
  Reply reply;
  note_failure(reply, store.save(session));
  return reply;
}

void skip_old_summaries(const Occasion& occasion, Session& session) {
  if (!occasion.host.summary_mark.empty()) has_new_summary(occasion, session);
}

bool take_compaction(const Occasion& occasion, Session& session, Moment moment) {
  if (!takes_context(occasion.host, moment)) return false;
  const std::optional<bool> is_shown =
      occasion.host.summary_mark.empty() ? std::nullopt : has_new_summary(occasion, session);
  // One that is only announced is taken for real once a turn, at its prompt.
  if (session.compaction == "auto" && !is_shown.value_or(false) && moment != Moment::prompt)
    return false;
  const std::string trigger = std::exchange(session.compaction, {});
  if (trigger == "manual") return true;
  // Such a host cuts its history only at a prompt, so what came with this turn's is still there.
  return is_shown.value_or(trigger == "auto") && (moment == Moment::prompt || !session.briefed);
}

std::string brief_after_compaction(const Occasion& occasion) {
  if (occasion.projects.empty() || !announces_compaction(occasion.host)) return {};
  const SessionStore store = occasion.store();
  const Session before = store.load();
  Session session = before;
  const bool is_due = take_compaction(occasion, session, Moment::after_tool);
  session.briefed = session.briefed || is_due;
  // Unless it is noted, the brief would follow every call.
  if (session != before && !store.save(session)) return {};
  return is_due ? context_with_brief(occasion, keep_prompt_rules(occasion, {}).events) : "";
}

}  // namespace babelci::hooks
