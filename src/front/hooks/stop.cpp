// The check when the agent wants to end its turn.

#include <algorithm>

#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/hooks/moments.hpp"
#include "front/hooks/recording.hpp"
#include "handoff/history/stop.hpp"
#include "handoff/report/changes.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::hooks {
namespace {

constexpr std::size_t most_losses_shown = 12;

struct Review {
  std::vector<std::string> problems;
  std::vector<std::string> cures;
  /// What could not be checked, for the user: it is not the agent's to repair.
  std::string unchecked;
};

Result<Handoff> handoff_in(const std::string& path) {
  const app::Source source = TRY(app::load_file(path));
  return source.place(parse_handoff(source.text, Stage::unsealed));
}

/// After a switch to another line of history, the baseline is that line's handoff as it was when
/// the session began.
void follow_branch(const Occasion& occasion, Session& session) {
  const os::Git git(occasion.project.root);
  const std::optional<std::string> then = git.commit(session.commit);
  const std::optional<std::string> branch = git.ask({"rev-parse", "--abbrev-ref", "HEAD"});
  if (!then || !branch) return;
  if (!history::left_the_line({*branch != session.branch, git.is_ancestor(*then, "HEAD")})) return;

  const std::optional<std::string> commit =
      git.ask({"rev-list", "-1", text::format("--min-age={}", session.began), "HEAD", "--"});
  if (!commit || commit->empty()) return;
  const std::optional<std::string> bytes =
      git.ask({"cat-file", "blob", *commit + ":./.babel/handoff.json"});
  const std::string path = occasion.store().baseline_path();
  if (!(bytes ? os::write_atomically(path, *bytes + "\n") : os::remove_file(path))) return;
  session.commit = *commit;
  session.branch = *branch;
}

/// A path as a shell word that works from the agent's folder.
std::string word_for(const Occasion& occasion, const std::string& path) {
  const std::string folder = os::join(occasion.project.root, occasion.event.folder());
  return text::printable(text::shell_word(os::relative_to(path, os::resolve(folder))));
}

std::string start_over(const Occasion& occasion) {
  const SessionStore store = occasion.store();
  if (!store.has_baseline()) return "Repair .babel/handoff.json, or restore it from git.";
  return text::format(
      "To go back to the handoff as it was at the start, run `cp {} {}`, then add again what you "
      "recorded since.",
      word_for(occasion, store.baseline_path()),
      word_for(occasion, occasion.project.file(app::handoff_file)));
}

void describe_damage(const Occasion& occasion, const history::Damage& damage, Review& review) {
  review.problems = damage.failures;
  if (damage.has_broken_seal) {
    review.cures.push_back(text::format(
        "The file was edited by hand. Seal it first, with `babelci seal {} --in-place`.",
        word_for(occasion, occasion.project.file(app::handoff_file))));
  }
  const std::vector<Change>& lost = damage.losses;
  std::size_t restorable = 0;
  for (std::size_t i = 0; i < lost.size(); ++i) {
    if (lost[i].item && !lost[i].before.is_null()) ++restorable;
    if (i < most_losses_shown)
      review.problems.push_back(text::excerpt(report::change_message(lost[i]), 600));
  }
  if (lost.size() > most_losses_shown)
    review.problems.push_back(text::format("And {} more.", lost.size() - most_losses_shown));
  if (restorable != 0) {
    review.cures.push_back(text::format(
        "Run `babelci restore --from {}`. It puts back what was lost and keeps what you added.",
        word_for(occasion, occasion.store().baseline_path())));
  }
  if (damage.is_unreadable || restorable != lost.size())
    review.cures.push_back(start_over(occasion));
  if (damage.lacks_pinned_words)
    review.cures.emplace_back("Run `babelci restore` to put back the owner's pinned constraints.");
}

Result<HandoffReading> read_current(const os::Project& project) {
  const app::Source source = TRY(app::load_file(project.file(app::handoff_file)));
  return source.place(read_handoff(source.text));
}

Review review_handoff(const Occasion& occasion) {
  const os::Project& project = occasion.project;
  Review review;
  app::Policy policy;
  if (const Status loaded = policy.load(project); !loaded)
    review.unchecked = "babelci could not check the handoff in full: " + with_cure(loaded.error());
  const SessionStore store = occasion.store();
  const Result<Handoff> baseline = handoff_in(store.baseline_path());
  if (!baseline && store.has_baseline()) {
    add_paragraph(review.unchecked,
                  "babelci could not compare the handoff with the session's first: " +
                      describe(baseline.error()) + ". A new session starts afresh.");
  }
  const Result<HandoffReading> current = read_current(project);
  const bool is_expected = os::exists(project.file(app::handoff_file)) ||
                           policy.expectation() != nullptr || store.has_baseline();
  describe_damage(occasion,
                  history::damage_at_stop(
                      {current, is_expected, policy.options(), baseline ? &*baseline : nullptr}),
                  review);
  return review;
}

std::string review_text(std::string_view opening, const Review& review) {
  return text::format(
      "{}\n- {}\n{}{}Then run `babelci verify`. Only the user can end a MUST, with `babelci "
      "retire`.",
      opening, text::join(review.problems, "\n- "), text::join(review.cures, "\n"),
      review.cures.empty() ? "" : "\n");
}

}  // namespace

bool has_new_task(const Occasion& occasion) {
  const Result<Handoff> before = handoff_in(occasion.store().baseline_path());
  const Result<Handoff> after = handoff_in(occasion.project.file(app::handoff_file));
  app::Policy policy;
  if (!before || !after || !policy.load(occasion.project)) return false;
  return history::starts_new_task(*before, *after, policy.expectation());
}

Reply at_stop(const Occasion& occasion) {
  // Claude Code takes context at a stop as a request to go on, so there is never any.
  Reply reply{.notice = recording_text(record(occasion.project, {}))};
  const SessionStore store = occasion.store();
  Session session = store.load();
  Review review = review_handoff(occasion);
  if (!review.problems.empty()) {
    follow_branch(occasion, session);
    review = review_handoff(occasion);
  }
  add_paragraph(reply.notice, review.unchecked);
  const history::StopVerdict verdict = history::stop_verdict(
      !review.problems.empty(), occasion.event.follows_a_block(), session.blocks);
  session.settled = verdict == history::StopVerdict::let_go;
  if (session.settled) {
    session.blocks = 0;
    note_failure(reply, has_new_task(occasion) || !store.has_baseline()
                            ? store.take_baseline(session)
                            : store.save(session));
    return reply;
  }
  const bool may_block = verdict == history::StopVerdict::send_back;
  if (may_block) ++session.blocks;
  const Status counted = store.save(session);
  // A block that was not counted could repeat for ever.
  if (may_block && counted) {
    reply.ruling = Reply::Ruling::block_stop;
    reply.reason = review_text(block_opening, review);
  } else {
    add_paragraph(reply.notice, review_text("babelci: the handoff still needs repair.", review));
    note_failure(reply, counted);
  }
  return reply;
}

}  // namespace babelci::hooks
