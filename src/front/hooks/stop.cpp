// The check when the agent wants to end its turn.

#include <algorithm>

#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/hooks/moments.hpp"
#include "front/hooks/recording.hpp"
#include "handoff/author/brief.hpp"
#include "handoff/author/edit.hpp"
#include "handoff/history/step.hpp"
#include "handoff/report/changes.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::hooks {
namespace {

constexpr std::int64_t most_blocks_in_a_row = 2;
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

bool is_owners_new_task(const Handoff& before, const Handoff& after, const Expectation* owners) {
  return owners != nullptr && before.task.task_id != after.task.task_id &&
         owners->task_id == after.task.task_id;
}

std::vector<Change> losses(const Handoff& before, const Handoff& after, const Expectation* owners) {
  std::vector<Change> changes =
      history::judge(before, after, {owners, is_owners_new_task(before, after, owners)});
  std::erase_if(changes,
                [](const Change& one) { return one.rule->verdict != DiffVerdict::refuse; });
  return changes;
}

/// Another line of history has a handoff of its own, and lacks ours through no fault of the
/// agent's. After a switch to one, the baseline is that handoff as it was when the session began.
void follow_branch(const Occasion& occasion, Session& session) {
  const os::Project& project = occasion.project;
  const bool has_commit = !session.commit.empty() &&
                          session.commit.find_first_not_of("0123456789abcdef") == std::string::npos;
  if (!has_commit) return;
  const std::optional<std::string> branch = ask_git(project, {"rev-parse", "--abbrev-ref", "HEAD"});
  if (!branch || *branch == session.branch ||
      ask_git(project, {"merge-base", "--is-ancestor", session.commit, "HEAD"}))
    return;
  const std::optional<std::string> commit = ask_git(
      project, {"rev-list", "-1", text::format("--min-age={}", session.began), "HEAD", "--"});
  if (!commit || commit->empty()) return;
  const std::optional<std::string> bytes =
      ask_git(project, {"cat-file", "blob", *commit + ":./.babel/handoff.json"});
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

void review_losses(const Occasion& occasion, const Handoff& handoff, const Expectation* owners,
                   Review& review) {
  const SessionStore store = occasion.store();
  if (!store.has_baseline()) return;
  const Result<Handoff> baseline = handoff_in(store.baseline_path());
  if (!baseline) {
    return add_paragraph(review.unchecked,
                         "babelci could not compare the handoff with the session's first: " +
                             describe(baseline.error()) + ". A new session starts afresh.");
  }
  const std::vector<Change> lost = losses(*baseline, handoff, owners);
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
        word_for(occasion, store.baseline_path())));
  }
  if (restorable != lost.size()) review.cures.push_back(start_over(occasion));
}

void review_sound(const Occasion& occasion, const Handoff& handoff, const Expectation* owners,
                  Review& review) {
  if (author::refuse_broken_seal(handoff)) {
    review.cures.push_back(text::format(
        "The file was edited by hand. Seal it first, with `babelci seal {} --in-place`.",
        word_for(occasion, occasion.project.file(app::handoff_file))));
  }
  review_losses(occasion, handoff, owners, review);
  author::Draft draft{handoff, owners != nullptr ? *owners : Expectation(), {}};
  if (!author::restore_pins(draft).empty())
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
  const Result<HandoffReading> reading = read_current(project);
  if (reading) {
    review.problems = author::problems_of(verify(*reading, policy.options()));
  } else if (os::exists(project.file(app::handoff_file)) || policy.expectation() != nullptr ||
             occasion.store().has_baseline()) {
    review.problems.push_back(describe(reading.error()));
  }
  if (reading && reading->violations.empty()) {
    review_sound(occasion, reading->handoff, policy.expectation(), review);
  } else {
    review.cures.push_back(start_over(occasion));
  }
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
  return is_owners_new_task(*before, *after, policy.expectation()) &&
         losses(*before, *after, policy.expectation()).empty();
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
  session.settled = review.problems.empty();
  if (session.settled) {
    session.blocks = 0;
    note_failure(reply, has_new_task(occasion) || !store.has_baseline()
                            ? store.take_baseline(session)
                            : store.save(session));
    return reply;
  }
  const bool may_block = !occasion.event.follows_a_block() && session.blocks < most_blocks_in_a_row;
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
