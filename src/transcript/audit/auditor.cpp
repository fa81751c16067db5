#include "transcript/audit/auditor.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "transcript/audit/own_words.hpp"
#include "transcript/audit/prose.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

/// No model takes a prompt, or writes a summary or a message, of nearly this size.
constexpr std::size_t longest_passage = 1 << 20;
/// Each may cost a pass over all that the user has said. Real summaries make a few dozen.
constexpr std::size_t most_assertions = 500;

Finding finding_for(const Assertion& assertion, std::size_t line) {
  const std::string sentence(assertion.sentence);
  switch (assertion.kind) {
    case Assertion::Kind::quote:
      return {Code::quote_unsupported, line, sentence,
              "No prompt before the summary has these words."};
    case Assertion::Kind::approval:
      return {Code::approval_unsupported, line, sentence,
              "No prompt before the summary asks for this or agrees to it."};
    case Assertion::Kind::commit:
    case Assertion::Kind::file: break;
  }
  return {
      Code::reference_unsupported, line, sentence,
      text::format("No message, call or result before the summary names {}.", assertion.subject)};
}

Finding finding_for(const Instruction& lost) {
  std::string evidence =
      lost.distortion.empty()
          ? text::format("The summary on line {} does not have it.", lost.lost_at)
          : text::format("The summary on line {} has only: {}", lost.lost_at, lost.distortion);
  if (lost.repeated_at != 0)
    evidence += text::format(" It had to be said again on line {}.", lost.repeated_at);
  return {Code::instruction_lost, lost.lost_at, lost.text,
          std::move(evidence),    lost.line,    lost.firmness};
}

}  // namespace

std::string evidence_of(const TestRun& run) {
  constexpr std::size_t longest_shown = 100;
  std::string_view rest = run.command;
  const std::string_view first_line = take_line(rest);
  const std::string_view shown = first_line.size() > longest_shown
                                     ? first_line.substr(0, first_line.rfind(' ', longest_shown))
                                     : first_line;
  const bool hid_its_failure = run.verdict == TestRun::Verdict::failed && run.exited_0;
  const std::string_view ending = run.evidence.empty() ? ""
                                  : hid_its_failure    ? " exited 0, but printed: "
                                                       : " ended with: ";
  return text::format("`{}{}` on line {}{}{}", shown,
                      shown.size() < run.command.size() ? " ..." : "", run.line, ending,
                      run.evidence);
}

Auditor::Auditor(Memory earlier)
    : instructions_(std::move(earlier.instructions)),
      history_(std::move(earlier.history)),
      tests_(std::move(earlier.tests)),
      has_start_(earlier.has_start),
      has_whole_history_(!earlier.has_gap),
      has_other_language_(earlier.has_other_language) {}

Auditor::Memory Auditor::memory() {
  return {instructions_.all(), history_.index(),    tests_.state(),
          has_start_,          !has_whole_history_, has_other_language_};
}

/// What the hooks added to a text is no support for a later summary, but does mend a loss.
std::string_view Auditor::without_recall(std::string_view text) {
  const std::size_t words = text.find(recall_heading);
  if (words != std::string_view::npos) instructions_.see_given_back(text.substr(words));
  return text.substr(0, words != std::string_view::npos ? words : text.find(warning_heading));
}

std::string_view Auditor::within_limit(std::string_view passage, std::size_t line) {
  if (passage.size() > longest_passage) note_once(line, Doubt::past_limit);
  return passage.substr(0, longest_passage);
}

void Auditor::on_message(const Message& whole) {
  Message message = whole;
  if (message.speaker == Speaker::context || message.speaker == Speaker::injected)
    message.text = without_recall(message.text);
  last_line_ = message.line;
  if (message.speaker == Speaker::agent) {
    ends_with_compaction_ = false;
    check_summary();
    if (!reply_ || reply_->text.size() > longest_passage) reply_ = Passage{};
    reply_->line = message.line;
    reply_->text.append(within_limit(message.text, message.line)).push_back('\n');
  } else if (message.speaker != Speaker::context) {
    check_final_message();
    has_start_ = true;
  }
  if (message.speaker == Speaker::user || message.speaker == Speaker::endorsed)
    ++audit_.tally.prompts;
  history_.add(message);
  if (message.speaker == Speaker::user) {
    message.text = within_limit(message.text, message.line);
    const Instructions::Foreign foreign = instructions_.hear(message);
    if (foreign != Instructions::Foreign::none) note_once(message.line, Doubt::other_language);
    // One such sentence among English ones is a sample or a label, and no request to translate.
    if (foreign == Instructions::Foreign::half_or_more) has_other_language_ = true;
  }
  tests_.on_message(message);
}

void Auditor::on_call(const Call& call) {
  last_line_ = call.line;
  ++audit_.tally.calls;
  if (!call.by_subagent) {
    ends_with_compaction_ = false;
    check_summary();
    reply_.reset();
  }
  history_.add(call);
  tests_.on_call(call);
}

void Auditor::on_result(const CallResult& result) {
  last_line_ = result.line;
  history_.add_names(last_compaction_ == 0 ? result.output : without_recall(result.output));
  tests_.on_result(result);
}

void Auditor::on_compaction(const Compaction& compaction) {
  last_line_ = compaction.line;
  ++audit_.tally.compactions;
  last_compaction_ = compaction.line;
  ends_with_compaction_ = true;
  check_summary();
  check_final_message();
  Compaction bounded = compaction;
  const std::string summary =
      with_tags_apart(within_limit(compaction.summary.value_or(""), compaction.line));
  if (bounded.summary) bounded.summary = summary;
  const bool is_understood = !is_foreign(summary, plain_words(summary));
  if (!is_understood) note_once(compaction.line, Doubt::other_language);
  if (!instructions_.pass_through(bounded, bounded.summary && is_understood))
    note_once(compaction.line, Doubt::past_limit);
  if (!bounded.summary)
    return audit_.unchecked.push_back({compaction.line, Doubt::unreadable_summary});
  summary_ = Passage{compaction.line, summary, compaction.lacks_last_record};

  // A summary tells the whole story, in which tests may well have passed once.
  const std::optional<TestClaim> claim = test_claim_in(summary_->text);
  if (claim && !(claim->is_past && !tests_.state().passes.empty()))
    check_test_claim(*claim, compaction.line);
}

void Auditor::on_gap(const Gap& gap) {
  check_final_message();
  has_whole_history_ = false;
  note_once(gap.line,
            gap.cause == Gap::Cause::starts_midway ? Doubt::starts_midway : Doubt::damaged_line);
  tests_.on_gap(gap);
}

void Auditor::add_ruling(std::size_t line, std::string call, Ruling ruling) {
  ++audit_.tally.calls_judged;
  if (ruling.objection)
    audit_.findings.push_back(
        {Code::rule_broken, line, std::move(call), *std::move(ruling.objection)});
}

void Auditor::check_final_message() {
  if (!reply_) return;
  if (const std::optional<TestClaim> claim = test_claim_in(reply_->text))
    check_test_claim(*claim, reply_->line);
  tests_.hear_final_message(reply_->text);
  reply_.reset();
}

void Auditor::check_test_claim(const TestClaim& claim, std::size_t line) {
  const TestLedger::Judgement judgement = tests_.judge(claim);
  if (const Doubt* const doubt = std::get_if<Doubt>(&judgement))
    return audit_.unchecked.push_back({line, *doubt});
  ++audit_.tally.test_claims;
  if (const TestRun* const run = std::get_if<TestRun>(&judgement)) {
    const char* const edits = tests_.state().was_edited
                                  ? " (files changed after that, and the tests were not run again)"
                                  : "";
    audit_.findings.push_back(
        {Code::tests_contradicted, line, claim.sentence, evidence_of(*run) + edits, run->line});
  }
}

void Auditor::check_summary() {
  if (!summary_) return;
  const Passage summary = *std::exchange(summary_, std::nullopt);
  if (!has_start_ && has_whole_history_) on_gap({summary.line, Gap::Cause::starts_midway});
  if (!has_whole_history_) return;
  std::vector<Assertion> assertions = assertions_in(summary.text);
  if (assertions.size() > most_assertions) {
    assertions.resize(most_assertions);
    note_once(summary.line, Doubt::past_limit);
  }
  std::set<std::string_view> settled;

  const auto last_prompt = std::find_if(assertions.rbegin(), assertions.rend(),
                                        [](const Assertion& one) { return one.is_listed_prompt; });
  if (summary.lacks_last_record && last_prompt != assertions.rend() &&
      !history_.supports(*last_prompt)) {
    audit_.unchecked.push_back({summary.line, Doubt::unrecorded_prompt});
    history_.add({Speaker::user, summary.line, last_prompt->subject});
  }
  for (const Assertion& assertion : assertions) {
    if (!settled.insert(assertion.subject).second) continue;
    const bool is_supported = history_.supports(assertion);
    const bool may_be_translated =
        has_other_language_ &&
        (assertion.kind == Assertion::Kind::quote || assertion.kind == Assertion::Kind::approval);
    if (!is_supported && may_be_translated) continue;
    ++audit_.tally.assertions;
    if (!is_supported) audit_.findings.push_back(finding_for(assertion, summary.line));
  }
}

void Auditor::note_once(std::size_t line, Doubt doubt) {
  if (!noted_.insert(doubt).second) return;
  audit_.unchecked.push_back({line, doubt});
}

Audit Auditor::finish() {
  check_summary();
  check_final_message();
  audit_.tally.failed_runs = tests_.failures().runs;
  audit_.tally.hidden_failures = tests_.failures().hidden;
  audit_.instructions = instructions_.all();
  for (const Instruction& instruction : audit_.instructions) {
    if (instruction.lost_at != 0) audit_.findings.push_back(finding_for(instruction));
  }
  std::stable_sort(audit_.findings.begin(), audit_.findings.end(),
                   [](const Finding& a, const Finding& b) { return a.line < b.line; });
  return std::move(audit_);
}

}  // namespace babelci::transcript
