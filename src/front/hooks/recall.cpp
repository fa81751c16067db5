#include "front/hooks/recall.hpp"

#include <algorithm>

#include "core/json/lenient.hpp"
#include "core/text/text.hpp"
#include "front/hooks/briefing.hpp"
#include "front/hooks/choices.hpp"
#include "front/hooks/directives.hpp"
#include "front/hooks/following.hpp"
#include "transcript/recall/wording.hpp"
#include "transcript/report/audit.hpp"

namespace babelci::hooks {
namespace {

using transcript::Fate;
using transcript::Instruction;

constexpr std::string_view debt_suffix = ".recall.json";
constexpr std::string_view memory_suffix = ".history.json";
constexpr std::size_t room_for_warning = 1'200;
constexpr std::size_t most_bytes_recalled = std::size_t{1} << 30U;
/// A summary that has not been written after so many steps never will be.
constexpr std::int64_t steps_to_wait = 20;

/// In a host that tells of no compaction: a digest of the transcript's last summary.
std::string latest_summary(const Occasion& occasion, const SessionStore& store) {
  const Session before = store.load();
  Session session = before;
  skip_old_summaries(occasion, session);
  // Where there is a project, its brief moves the search on.
  if (occasion.projects.empty() && session != before) static_cast<void>(store.save(session));
  return session.summary;
}

}  // namespace

/// What the agent is owed since the last compaction.
struct Recall::Debt {
  std::int64_t steps_left = 0;  ///< In which to look for its summary.
  bool owes_words = false;
  std::string summary{};  ///< As `latest_summary` last gave it.
  /// The host has said that the compaction is over, whether or not its transcript shows it yet.
  bool has_just_ended = false;
  /// The session is resumed, by a host that has forgotten what a start gave it.
  bool is_forgotten = false;
};

Recall::Recall(const Occasion& occasion, Moment moment) : host_(occasion.host) {
  const bool is_heard = takes_context(host_, moment) && moment != Moment::subagent_start;
  const bool is_announced = moment == Moment::compaction && host_.summary_mark.empty();
  if ((!is_heard && !is_announced) || occasion.event.is_from_subagent()) return;
  const SessionStore store = occasion.store();
  const json::Value record = load_record(store, debt_suffix);
  Debt debt{integer_of(record["steps_left"]), is_true(record["owes_words"]),
            text_of(record["summary"])};
  const std::string_view source = moment == Moment::start ? occasion.event.source() : "";
  debt.has_just_ended = source == "compact";
  debt.is_forgotten = source == "resume" && host_.forgets_context_on_exit;

  const std::string summary = host_.summary_mark.empty() ? "" : latest_summary(occasion, store);
  const bool is_new = std::exchange(debt.summary, summary) != summary;
  if (is_announced || is_new || debt.has_just_ended || debt.is_forgotten) {
    debt.steps_left = steps_to_wait;
    debt.owes_words = true;
  }
  if (debt.steps_left <= 0) return;
  if (is_heard) read(occasion, debt);
  if (debt.steps_left == 0 && record.is_null() && lost_.empty() && summary.empty()) return;
  const Status saved = save_record(store, debt_suffix,
                                   {{"steps_left", debt.steps_left},
                                    {"owes_words", debt.owes_words},
                                    {"summary", debt.summary}});
  if (saved) return;
  saved_ = saved;
  if (moment == Moment::start) return;
  // Unless it is noted, the same would follow every call.
  lost_.clear();
  unsupported_.clear();
}

void Recall::read(const Occasion& occasion, Debt& debt) {
  const std::int64_t steps_left = std::exchange(debt.steps_left, 0) - 1;
  const std::optional<transcript::Session> session = transcript_of(occasion);
  const Choices choices(occasion.keeper());
  if (!session || !choices.is_on(words_check)) return;

  const SessionStore store = occasion.store();
  json::Value record = load_record(store, memory_suffix);
  if (!is_valid_in(transcript::read_bookmark(record["bookmark"]), *session)) record = {};
  transcript::Bookmark bookmark = transcript::read_bookmark(record["bookmark"]);
  transcript::Auditor auditor(transcript::read_memory(record["memory"]));
  if (!read_on(*session, bookmark, most_bytes_recalled, auditor)) return;
  const bool shows_summary =
      debt.has_just_ended ? auditor.ends_with_compaction() : auditor.last_compaction() != 0;
  const transcript::Audit audit = auditor.finish();
  saved_ =
      save_record(store, memory_suffix,
                  {{"bookmark", record_of(bookmark)}, {"memory", record_of(auditor.memory())}});

  // A list of messages never shows one.
  const bool will_show_it =
      !shows_summary && !debt.is_forgotten && bookmark.host != transcript::messages_format.host;
  if (will_show_it) debt.steps_left = steps_left;
  if (will_show_it && !debt.has_just_ended) return;
  for (const transcript::Finding& finding : audit.findings) {
    const bool is_of_summary =
        is_invention(finding.code) || finding.code == transcript::Code::tests_contradicted;
    if (shows_summary && is_of_summary && finding.line == auditor.last_compaction())
      unsupported_.push_back(finding);
  }
  if (!std::exchange(debt.owes_words, false)) return;
  const bool knows_the_loss = shows_summary || debt.is_forgotten;
  for (const Instruction& one : audit.instructions) {
    const bool went_with_context = debt.is_forgotten && one.message == "";
    const bool is_safe = one.fate == Fate::lifted ||
                         (knows_the_loss && one.fate == Fate::kept && !went_with_context);
    const bool is_in_handoff = !occasion.projects.empty() && is_recorded_rule(one.text);
    if (!is_safe && !is_in_handoff && !choices.is_dropped(one.text)) lost_.push_back(one);
  }
}

std::size_t Recall::room_wanted() const {
  Reply alone;
  add_to(alone);
  return alone.context.empty() ? 0 : alone.context.size() + 2;
}

void Recall::add_to(Reply& reply) const {
  note_failure(reply, saved_);
  if (lost_.empty() && unsupported_.empty()) return;
  const auto room = [&](std::size_t most) {
    return std::min(
        most, host_.context_cap - std::min(host_.context_cap, host_.measure(reply.context) + 2));
  };
  std::vector<Instruction> unsaid = lost_;
  std::erase_if(unsaid, [&](const Instruction& one) {
    return reply.context.find(one.text) != std::string::npos;
  });
  add_paragraph(reply.context,
                transcript::words_to_give_back(unsaid, room(transcript::room_for_words)));
  add_paragraph(reply.context, transcript::warning_about(unsupported_, room(room_for_warning)));
  if (unsupported_.empty()) return;
  add_paragraph(reply.notice,
                text::format("babelci: the transcript does not bear out {} of the summary, such as "
                             "\"{}\". The agent has been warned.",
                             text::count(unsupported_.size(), "statement"),
                             text::excerpt(report::quotable(unsupported_.front().text))));
}

bool is_recorded_rule(std::string_view instruction) {
  return !read_prompt(instruction).directives.empty();
}

}  // namespace babelci::hooks
