#include "front/hooks/claims.hpp"

#include "core/crypto/sha256.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "front/hooks/choices.hpp"
#include "front/hooks/following.hpp"
#include "guard/store/project_guard.hpp"
#include "transcript/recall/test_watch.hpp"
#include "transcript/report/audit.hpp"

namespace babelci::hooks {
namespace {

using transcript::TestClaim;

constexpr std::string_view claims_suffix = ".claims.json";
/// A run from further back than this says little about the present.
constexpr std::size_t most_bytes_watched = 64U << 20U;

/// The session's tests, as far as its transcript has been read.
struct Watched {
  transcript::Bookmark bookmark;
  transcript::TestWatch watch;
};

Watched watched_so_far(const json::Value& record,
                       const std::optional<transcript::Session>& session) {
  transcript::Bookmark bookmark = transcript::read_bookmark(record["bookmark"]);
  if (!session || !is_valid_in(bookmark, *session)) return {{}, transcript::TestWatch({})};
  return {std::move(bookmark), transcript::TestWatch(transcript::read_tests(record["tests"]))};
}

/// A host may write its transcript a moment after it calls the hook. The last result may be among
/// what is missing, so this waits a little for a file that is busy to reach the agent's message.
void catch_up(const transcript::Session& session, const Host& host, Watched& watched) {
  constexpr int pause_ms = 20;
  constexpr int most_pauses = 50;
  constexpr std::int64_t busy_ms = 500;
  for (int pauses = 0;; ++pauses) {
    static_cast<void>(read_on(session, watched.bookmark, most_bytes_watched, watched.watch));
    if (!watched.watch.reply().empty() || pauses == most_pauses || !session.id.empty()) return;
    const std::optional<std::int64_t> written = os::modified_ms(session.path);
    const bool is_busy = written && std::abs(os::now_ns() / 1'000'000 - *written) <= busy_ms;
    const bool is_due = host.writes_transcript_late && os::is_folder(os::parent_of(session.path));
    if (!is_busy && !is_due) return;
    os::sleep_ms(pause_ms);
  }
}

struct Objections {
  std::vector<std::string> lines;
  std::string grounds;  ///< Tells one failure from another.
};

void object_from_tests(const TestClaim& claim, const transcript::TestLedger& ledger,
                       Objections& objections) {
  const transcript::TestLedger::Judgement judgement = ledger.judge(claim);
  const auto* const run = std::get_if<transcript::TestRun>(&judgement);
  if (run == nullptr) return;
  objections.lines.push_back(text::format(
      "It says \"{}\" But the last run of the tests, `{}`, ended with: {}{}",
      text::excerpt(report::quotable(claim.sentence), 200),
      text::excerpt(report::quotable(run->command), 100),
      text::excerpt(report::quotable(run->evidence), 200),
      ledger.state().was_edited ? " (they were not run again after the last edit)" : ""));
  objections.grounds += text::format("run {} ", run->line);
}

void object_from_evidence(const Occasion& occasion, Objections& objections) {
  if (occasion.project() == nullptr) return;
  auto guard = app::ProjectGuard::find(*occasion.project(), occasion.folder);
  if (!guard || !*guard) return;
  const guard::Situation situation = (*guard)->situation();
  for (const guard::Evidence& evidence : (*guard)->contract().evidence) {
    const auto result = situation.records().evidence(evidence.id, situation.worktree);
    if (!result || !*result || (*result)->passed || (*result)->definition != evidence.definition())
      continue;
    objections.lines.push_back(
        text::format("It says that the work is done, but the guard's evidence {0} failed. `babelci "
                     "guard evidence {0}` runs it again.",
                     text::excerpt(evidence.id)));
    objections.grounds += text::format("{} {} ", evidence.id, (*result)->at);
  }
}

}  // namespace

void check_claims(const Occasion& occasion, Reply& reply) {
  const Event& event = occasion.event;
  if (event.is_from_subagent() || event.was_cut_short()) return;
  std::string message(event.fields["last_assistant_message"].text());
  std::optional<TestClaim> claim = transcript::test_claim_in(message);
  if (!message.empty() && !claim &&
      (occasion.projects.empty() || !transcript::claims_completion(message)))
    return;
  if (!Choices(occasion.keeper()).is_on(claims_check)) return;

  const SessionStore store = occasion.store();
  const json::Value record = load_record(store, claims_suffix);
  const std::optional<transcript::Session> session = transcript_of(occasion);
  Watched watched = watched_so_far(record, session);
  const transcript::Bookmark before = watched.bookmark;
  if (session && (claim || message.empty())) catch_up(*session, occasion.host, watched);
  if (message.empty()) {
    message = watched.watch.reply().empty() ? event.fields["prompt_response"].text()
                                            : watched.watch.reply();
    claim = transcript::test_claim_in(message);
  }
  Objections objections;
  if (claim) object_from_tests(*claim, watched.watch.ledger(), objections);
  if ((claim && claim->is_unlimited()) || transcript::claims_completion(message))
    object_from_evidence(occasion, objections);
  watched.watch.ledger().hear_final_message(message);

  const std::string grounds =
      objections.lines.empty() ? "" : crypto::sha256(objections.grounds).hex().substr(0, 16);
  const std::string_view answered = record["sent_back_for"].text();
  const bool sends_back = !grounds.empty() && grounds != answered && !event.follows_a_block();
  Status saved;
  if (sends_back || watched.bookmark != before) {
    saved = save_record(store, claims_suffix,
                        {{"bookmark", record_of(watched.bookmark)},
                         {"tests", record_of(watched.watch.ledger().state())},
                         {"sent_back_for", sends_back ? grounds : answered}});
  }
  if (objections.lines.empty()) return;
  const std::string list = "\n- " + text::join(objections.lines, "\n- ");
  // A block that was not noted could repeat for ever.
  const bool blocks = sends_back && saved;
  add_paragraph(reply.notice, text::format("babelci: the agent's last message is contradicted{}.{}",
                                           blocks ? ", so it was sent back" : "", list));
  if (!blocks) return;
  reply.ruling = Reply::Ruling::block_stop;
  add_paragraph(
      reply.reason,
      "babelci: your last message is contradicted." + list +
          "\nMake that pass and run it again, or tell the user plainly what still fails.");
}

}  // namespace babelci::hooks
