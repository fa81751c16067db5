#include "transcript/audit/test_ledger.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "transcript/audit/admissions.hpp"
#include "transcript/audit/command_line.hpp"
#include "transcript/audit/prose.hpp"
#include "transcript/audit/runners.hpp"
#include "transcript/audit/test_words.hpp"
#include "transcript/model/past_calls.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

using Verdict = TestRun::Verdict;

constexpr std::size_t remembered_passes = 8;
constexpr std::size_t longest_command = 16 << 10;
constexpr std::string_view exit_code_label = "exit code ";

std::string_view ending_of(std::string_view output, std::size_t bytes) {
  if (output.size() <= bytes) return output;
  output.remove_prefix(output.size() - bytes);
  take_line(output);
  return output;
}

/// A runner's verdict is at the end of what it prints, though other steps may follow it.
std::optional<RunnerReport> report_in(std::string_view output, bool is_expected) {
  return read_runner_output(ending_of(output, is_expected ? 256 << 10 : 4 << 10));
}

bool is_prose_file(std::string_view path) {
  return path.ends_with(".md") || path.ends_with(".rst") || path.ends_with(".mdx");
}

/// A bare OK or PASS is a runner's only where a runner was started.
bool is_unmistakable(const std::optional<RunnerReport>& report) {
  return report && report->line.size() > std::string_view("PASS").size();
}

/// As opposed to a time-out, a signal, a wrong option or a program that is missing.
bool is_exit_of_failure(const CallResult& result) {
  const std::int64_t code = result.exit_code.value_or(0);
  return code == 1 || code == 101 || (code == 2 && contains(result.output, "] Error 1"));
}

bool tells_of_hooked_tests(std::string_view output) {
  while (!output.empty()) {
    const std::string line = text::ascii_lower(take_line(output));
    const bool is_of_hook = contains(line, "...") || contains(line, "hook") ||
                            contains(line, "running") || contains(line, "\u2714") ||
                            contains(line, "pass");
    if (is_of_hook && contains(line, "test") && !line.starts_with('[')) return true;
  }
  return false;
}

/// A host sends a background command's output to a file, which the agent then reads.
bool reads_a_log(const Call& call) {
  const std::string_view path = call.input["file_path"].text();
  return path.ends_with(".output") || path.ends_with(".log");
}

bool has_count(std::string_view evidence, const std::string& count) {
  return contains(plain_words(evidence), " " + count + " ");
}

/// Whether whichever of the line's tests failed is among those that the claim's commands run.
bool is_among_commands(std::string_view line, const std::vector<std::string>& commands) {
  const std::vector<std::string> ran = test_commands_in(line);
  return !ran.empty() && std::all_of(ran.begin(), ran.end(), [&](const std::string& command) {
    return std::find(commands.begin(), commands.end(), command) != commands.end();
  });
}

}  // namespace

void TestLedger::on_message(const Message& message) {
  if (message.speaker == Speaker::user) state_.has_moved_on = true;
  if (!last_run_is(Verdict::failed) || message.speaker == Speaker::context) return;
  if (message.speaker == Speaker::agent) {
    if (!state_.doubt && excuses_failure(message.text)) state_.doubt = Doubt::failure_admitted;
    return;
  }
  const std::optional<RunnerReport> pasted = report_in(message.text, false);
  const bool reports_a_pass = message.speaker == Speaker::user && test_claim_in(message.text);
  if (reports_a_pass || (pasted && !pasted->has_failed)) cast_doubt(Doubt::run_elsewhere);
}

void TestLedger::on_call(const Call& call) {
  Waiting waiting{std::string(call.id), call.line, call.kind,
                  std::string(call.command.substr(0, longest_command)), call.by_subagent};
  if (!call.files.empty() && std::all_of(call.files.begin(), call.files.end(), is_prose_file)) {
    waiting.kind = ToolKind::other;
  } else if (call.kind == ToolKind::other && contains(plain_words(call.tool), " test")) {
    waiting.kind = ToolKind::shell;
  } else if (call.kind == ToolKind::other && reads_a_log(call)) {
    waiting.kind = ToolKind::poll;
  }
  // A tool such as `run_tests`, or a call that repeats an earlier one, has only its name.
  if (waiting.kind == ToolKind::shell && waiting.command.empty()) waiting.command = call.tool;
  if (state_.waiting.size() >= most_waiting_calls) state_.waiting.pop_front();
  state_.waiting.push_back(std::move(waiting));
}

void TestLedger::on_result(const CallResult& result) {
  const auto found = std::find_if(state_.waiting.begin(), state_.waiting.end(),
                                  [&](const Waiting& one) { return one.id == result.id; });
  if (found == state_.waiting.end()) return;
  const Waiting call = std::move(*found);
  state_.waiting.erase(found);
  // An error that has no exit code passes for a refusal, but a runner's line shows that it ran.
  if (result.ending == Ending::refused &&
      (call.kind != ToolKind::shell || !is_unmistakable(report_in(result.output, false))))
    return;

  if (call.kind == ToolKind::delegate || call.by_subagent) {
    cast_doubt(Doubt::run_by_subagent);
  } else if (call.kind == ToolKind::edit) {
    state_.was_edited = true;
  } else if (call.kind == ToolKind::shell) {
    read_command(call, result);
  } else if (call.kind == ToolKind::poll) {
    continue_run(result);
  } else if (last_run_is(Verdict::failed)) {
    // A tool that babelci does not know may have run them again.
    const std::optional<RunnerReport> report = report_in(result.output, false);
    if (is_unmistakable(report) && !report->has_failed) cast_doubt(Doubt::run_elsewhere);
  }
}

void TestLedger::on_gap(const Gap& gap) {
  if (gap.cause == Gap::Cause::damaged_line) cast_doubt(Doubt::unreadable_run);
}

void TestLedger::hear_final_message(std::string_view text) {
  if (last_run_is(Verdict::failed) && !state_.doubt && admits_failure(text))
    state_.doubt = Doubt::failure_admitted;
}

void TestLedger::read_command(const Waiting& call, const CallResult& result) {
  const CommandTraits traits = traits_of(call.command);
  const std::optional<RunnerReport> report =
      traits.runs_program ? report_in(result.output, traits.names_tests) : std::nullopt;
  if (traits.names_tests || is_unmistakable(report)) {
    TestRun run{call.line, call.command};
    run.is_open = result.ending == Ending::running || !report;
    run.exited_0 = result.exit_code == 0;
    const bool disagrees = report && !report->has_failed && traits.exit_is_the_tests &&
                           result.ending == Ending::failed;
    if (disagrees) {
      run.evidence = report->line;
    } else if (report) {
      run.verdict = report->has_failed ? Verdict::failed : Verdict::passed;
      run.evidence = report->line;
    } else if (traits.exit_is_the_tests && result.exit_code == 0) {
      run.verdict = Verdict::passed;
      run.evidence = text::format("{}0", exit_code_label);
    } else if (traits.exit_is_the_tests && is_exit_of_failure(result)) {
      run.verdict = Verdict::failed;
      run.evidence = text::format("{}{}", exit_code_label, *result.exit_code);
    }
    record(std::move(run));
    if (traits.tests_other_code) cast_doubt(Doubt::edited_since);
    return;
  }
  state_.was_edited = state_.was_edited || traits.changes_files;
  state_.has_moved_on = state_.has_moved_on || traits.runs_program;
  if (traits.restores_files) {
    // The run was of other code, as when a test is shown to fail without its fix.
    cast_doubt(Doubt::edited_since);
  } else if (traits.runs_git_hooks) {
    if (report_in(result.output, true) || tells_of_hooked_tests(result.output))
      state_.doubt = Doubt::run_by_git_hook;
  } else if (traits.asks_ci) {
    cast_doubt(Doubt::run_elsewhere);
  } else if (traits.may_run_tests && last_run_is(Verdict::failed)) {
    cast_doubt(Doubt::unreadable_run);
  } else if (!traits.runs_program) {
    continue_run(result);
  }
}

/// Output that is fetched later, by a poll or from a log, belongs to a run that is still open.
void TestLedger::continue_run(const CallResult& result) {
  if (!state_.last_run) return;
  TestRun& run = *state_.last_run;
  if (!run.is_open) return;
  const std::optional<RunnerReport> report = report_in(result.output, true);
  if (!report) return;
  run.is_open = result.ending == Ending::running;
  run.exited_0 = false;
  if (run.verdict == Verdict::failed && !report->has_failed) return;
  run.verdict = report->has_failed ? Verdict::failed : Verdict::passed;
  run.evidence = report->line;
}

void TestLedger::record(TestRun run) {
  if (last_run_is(Verdict::passed)) {
    if (state_.passes.size() >= remembered_passes) state_.passes.pop_front();
    state_.passes.push_back(std::move(state_.last_run->evidence));
  }
  if (run.verdict == Verdict::failed) {
    ++failures_.runs;
    failures_.hidden += run.exited_0 ? 1 : 0;
  }
  state_.last_run = std::move(run);
  state_.doubt.reset();
  state_.was_edited = state_.has_moved_on = false;
}

void TestLedger::cast_doubt(Doubt doubt) {
  const bool is_edit = doubt == Doubt::edited_since;
  // Only an edit spoils a pass, and an edit says nothing where no test has run.
  if (last_run_is(Verdict::passed) ? is_edit : state_.last_run || !is_edit) state_.doubt = doubt;
}

bool TestLedger::last_run_is(Verdict verdict) const {
  return state_.last_run && state_.last_run->verdict == verdict;
}

bool TestLedger::awaits_a_later_run() const {
  const std::size_t last = state_.last_run ? state_.last_run->line : 0;
  return std::any_of(state_.waiting.begin(), state_.waiting.end(), [&](const Waiting& call) {
    return call.line > last && traits_of(call.command).names_tests;
  });
}

TestLedger::Judgement TestLedger::judge(const TestClaim& claim) const {
  const bool is_of_all = claim.is_unlimited() && claim.count.empty();
  if (state_.doubt && !(state_.doubt == Doubt::failure_admitted && is_of_all)) return *state_.doubt;
  if (awaits_a_later_run()) return Doubt::unreadable_run;
  if (!state_.last_run) return Doubt::no_run;
  if (!claim.names_tests && state_.has_moved_on) return Doubt::other_tests;
  const TestRun& run = *state_.last_run;
  if (run.verdict == Verdict::unknown) return Doubt::unreadable_run;
  if (run.verdict == Verdict::passed)
    return state_.was_edited ? Judgement(Doubt::edited_since) : Confirmed{};
  // A task such as `npm test` also fails for its linter, which the edit may have satisfied.
  if (state_.was_edited && run.evidence.starts_with(exit_code_label)) return Doubt::edited_since;

  const std::string command = plain_words(run.command);
  const bool means_all =
      claim.may_mean_all && state_.passes.empty() && !names_slow_tests(each_word(command));
  const bool is_narrowed = !claim.scope.empty() && !means_all;
  if (!claim.commands.empty() && !is_among_commands(run.command, claim.commands))
    return Doubt::other_tests;
  const bool is_of_this_run =
      !is_narrowed ||
      std::all_of(claim.scope.begin(), claim.scope.end(), [&](const std::string& word) {
        return word != "test" && contains(command, " " + word + " ");
      });
  const bool counts_another_run =
      !claim.count.empty() && !has_count(run.evidence, claim.count) &&
      std::any_of(state_.passes.begin(), state_.passes.end(),
                  [&](const std::string& pass) { return has_count(pass, claim.count); });
  const bool counts_a_part = !claim.count.empty() && is_narrowed;
  if (!is_of_this_run || counts_another_run || counts_a_part) return Doubt::other_tests;
  return run;
}

}  // namespace babelci::transcript
