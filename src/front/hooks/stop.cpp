// The check when the agent wants to end its turn.

#include "handoff/history/stop.hpp"

#include "core/os/checkout.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/hooks/baseline.hpp"
#include "front/hooks/moments.hpp"
#include "front/hooks/recording.hpp"
#include "front/hooks/watching.hpp"
#include "handoff/report/changes.hpp"

namespace babelci::hooks {
namespace {

constexpr std::size_t most_losses_shown = 12;

struct Review {
  std::vector<std::string> problems;
  std::vector<std::string> cures;
};

/// Words the problems of one project, and commands that work from the agent's folder.
class Wording {
 public:
  Wording(const Occasion& occasion, const os::Project& project, Review& review)
      : project_(project),
        is_at_hand_(&project == occasion.projects.data() &&
                    (occasion.folder + "/").starts_with(os::join(project.root, ""))),
        way_(os::relative_to(project.root, occasion.folder)),
        start_(is_at_hand_ ? occasion.folder : project.root),
        review_(review) {}

  void describe(const history::Damage& damage, const std::optional<Earlier>& earlier) {
    for (const std::string& failure : damage.failures) add_problem(failure);
    std::size_t restorable = damage.unpinned.size();
    const std::vector<Change>& lost = damage.losses;
    for (std::size_t i = 0; i < lost.size(); ++i) {
      if (lost[i].item && !lost[i].before.is_null()) ++restorable;
      if (i < most_losses_shown) add_problem(text::excerpt(report::change_message(lost[i]), 600));
    }
    if (lost.size() > most_losses_shown)
      add_problem(text::format("And {} more.", lost.size() - most_losses_shown));
    if (!damage.unpinned.empty()) {
      add_problem(text::format("The owner's pins have vanished from .babel/expect.json: {}.",
                               text::excerpt(text::join(damage.unpinned, ", "), 300)));
    }
    prescribe(damage, earlier, restorable);
  }

 private:
  void prescribe(const history::Damage& damage, const std::optional<Earlier>& earlier,
                 std::size_t restorable) {
    std::vector<std::string>& cures = review_.cures;
    const std::optional<os::Checkout> checkout = os::find_checkout(project_.root);
    if (damage.is_unreadable && checkout && os::is_mid_operation(*checkout))
      return cures.push_back("Settle its conflict with " + command("merge") + ".");
    if (damage.has_broken_seal) {
      cures.push_back("The file was edited by hand. Seal it first, with " +
                      command("seal " + word(project_.file(app::handoff_file)) + " --in-place") +
                      ".");
    }
    const std::string restore = earlier ? "restore --from " + word(earlier->from) : "";
    if (restorable != 0) {
      cures.push_back("Run " + command(restore) +
                      ". It puts back what was lost and keeps what you added.");
    }
    if (damage.is_unreadable || restorable != damage.losses.size() + damage.unpinned.size()) {
      cures.push_back(earlier ? "To go back to the handoff as it was at the start, run " +
                                    command(restore + " --whole") +
                                    ", then add again what you recorded since."
                              : "Repair .babel/handoff.json, or restore it from git.");
    }
    if (damage.lacks_pinned_words)
      cures.push_back("Run " + command("restore") + " to put back the owner's pinned constraints.");
  }

  void add_problem(const std::string& problem) {
    review_.problems.push_back(
        is_at_hand_ ? problem : text::format("In {}: {}", text::printable(way_), problem));
  }

  std::string word(const std::string& path) const {
    return text::printable(
        text::shell_word(path.starts_with('/') ? os::relative_to(path, start_) : path));
  }

  std::string command(const std::string& arguments) const {
    if (is_at_hand_) return text::format("`babelci {}`", arguments);
    return text::format("`(cd {} && babelci {})`", text::printable(text::shell_word(way_)),
                        arguments);
  }

  const os::Project& project_;
  bool is_at_hand_;
  std::string way_;
  std::string start_;
  Review& review_;
};

history::Damage damage_since(const std::optional<Earlier>& earlier, const os::Project& project,
                             const app::ProjectState& now) {
  const bool has_changed = earlier && !earlier->is_unchanged_in(now);
  const std::optional<Handoff> handoff = has_changed ? earlier->read_handoff() : std::nullopt;
  // An expectation that cannot be read is not the agent's to repair.
  const std::optional<Expectation> pins =
      has_changed && !now.policy_problem ? earlier->read_expectation() : std::nullopt;
  const bool is_expected =
      earlier || now.policy.expectation() != nullptr || os::exists(project.file(app::handoff_file));
  return history::damage_at_stop({now.reading, is_expected, now.policy.options(),
                                  handoff ? &*handoff : nullptr, pins ? &*pins : nullptr});
}

/// For a handoff that was gone before the session began, so that the agent did not lose it.
std::string absence_text(const os::Project& project) {
  if (!os::find_checkout(project.root) || !files_in_commit(project, "HEAD")) return {};
  return "babelci: .babel/handoff.json is gone, though HEAD has it, so nothing was checked. "
         "`git restore .babel` brings it back.";
}

void review_project(const Occasion& occasion, const os::Project& project, Review& review,
                    Reply& reply) {
  const Baseline baseline(project, occasion.store());
  note_failure(reply, baseline.ensure());
  const app::ProjectState now = app::read_project(project);
  std::optional<Earlier> earlier = baseline.load();
  // What was already wrong with an enclosing project is not this agent's business.
  if (&project != occasion.project() && (!earlier || earlier->is_unchanged_in(now))) return;
  if (now.policy_problem) {
    add_paragraph(reply.notice,
                  "babelci could not check the handoff in full: " + with_cure(*now.policy_problem));
  }
  history::Damage damage = damage_since(earlier, project, now);
  if (damage.any() && earlier && baseline.has_left_its_line()) {
    earlier = baseline.on_present_line();
    damage = damage_since(earlier, project, now);
  }
  if (damage.any()) return Wording(occasion, project, review).describe(damage, earlier);
  if (!now.reading) add_paragraph(reply.notice, absence_text(project));
  if (const Result<bool> followed = baseline.follow_new_task(now); !followed)
    note_failure(reply, followed.error());
}

std::string review_text(std::string_view opening, const Review& review) {
  return text::format(
      "{}\n- {}\n{}{}Then run `babelci verify`. Only the user can end a MUST, with `babelci "
      "retire`.",
      opening, text::join(review.problems, "\n- "), text::join(review.cures, "\n"),
      review.cures.empty() ? "" : "\n");
}

}  // namespace

Reply at_stop(const Occasion& occasion) {
  if (occasion.event.is_from_subagent()) return {};
  if (occasion.projects.empty()) {
    const std::string& root = occasion.origin.empty() ? occasion.folder : occasion.origin;
    return {.notice = absence_text({root, root})};
  }
  // Claude Code takes context at a stop as a request to go on, so there is never any.
  Reply reply;
  settle_from_transcript(occasion, reply);
  const RuleNews news = keep_prompt_rules(occasion, {});
  Review review;
  for (const os::Project& project : occasion.projects)
    review_project(occasion, project, review, reply);

  const SessionStore store = occasion.store();
  Session session = store.load();
  add_paragraph(reply.notice, news.events);
  if (news.digest() != session.announced) add_paragraph(reply.notice, news.standing);
  const history::StopVerdict verdict = history::stop_verdict(
      !review.problems.empty(), occasion.event.follows_a_block() || occasion.event.was_cut_short(),
      session.blocks);
  const bool may_block = verdict == history::StopVerdict::send_back;
  session.settled = verdict == history::StopVerdict::let_go;
  session.blocks = session.settled ? 0 : session.blocks + (may_block ? 1 : 0);
  const Status counted = store.save(session);
  note_failure(reply, counted);
  // A block that was not counted could repeat for ever.
  if (may_block && counted) {
    reply.ruling = Reply::Ruling::block_stop;
    reply.reason = review_text(block_opening, review);
  } else if (!session.settled) {
    add_paragraph(reply.notice, review_text("babelci: the handoff still needs repair.", review));
  }
  look_for_breaches(occasion, reply);
  return reply;
}

}  // namespace babelci::hooks
