#include "transcript/audit/codes.hpp"

namespace babelci::transcript {
namespace {

constexpr CodeInfo code_table[] = {
    {Code::tests_contradicted, "TESTS_CONTRADICTED", "The tests had failed", "The agent said",
     "A final message or a summary says that tests pass, and their last run failed.",
     "Run the tests before you rely on that work. The hooks send the agent back when it says "
     "this."},
    {Code::approval_unsupported, "APPROVAL_UNSUPPORTED", "An approval that you did not give",
     "The summary says",
     "A summary says that the user approved an act. No prompt names that act, or agrees to it when "
     "the agent proposed it.",
     "See whether the agent went on to do it. The hooks tell the agent that it has no such "
     "approval."},
    {Code::quote_unsupported, "QUOTE_UNSUPPORTED", "Words that you did not say",
     "The summary quotes", "A summary quotes the user, who said no such thing.",
     "See whether the agent acted on those words. The hooks tell the agent that they are not the "
     "user's."},
    {Code::reference_unsupported, "REFERENCE_UNSUPPORTED", "A commit or a file from nowhere",
     "The summary says",
     "A summary names a commit, or a file as changed, that appears nowhere before it.",
     "Look for it with git before you rely on it. The hooks tell the agent to do the same."},
    {Code::rule_broken, "RULE_BROKEN", "A call that the rulebook forbids", "The agent ran",
     "The project's rulebook forbids a call that ran.",
     "See what the call changed. The hooks deny such a call before it runs."},
    {Code::instruction_lost, "INSTRUCTION_LOST", "Instructions that a compaction lost", "You said",
     "An instruction that the user gave, and had not lifted, is neither in a summary nor in the "
     "messages kept beside it.",
     "Say it again, or record it with `babelci add must`. The hooks give it back after each "
     "compaction."},
};

/// In the order of Doubt.
constexpr DoubtInfo doubt_table[] = {
    {"unreadable_summary", "The summary is encrypted or missing.", "summary", "summaries",
     "encrypted or missing"},
    {"starts_midway",
     "The transcript starts midway, so its summaries may rest on what came before.", "transcript",
     "transcripts", "without the start"},
    {"damaged_line", "This line cannot be read, so what it contained is unknown.", "transcript",
     "transcripts", "with a damaged line"},
    {"unrecorded_prompt", "The host did not record the last prompt that this summary quotes.",
     "quotation", "quotations", "of a prompt that the host did not record"},
    {"other_language",
     "This is not in English, so instructions, approvals and claims may go unnoticed.", "session",
     "sessions", "not all in English"},
    {"no_run", "This says that tests pass, and no run of them comes before it.", "claim", "claims",
     "of passing tests with no run before"},
    {"edited_since", "This says that tests pass, and files were changed after their last run.",
     "claim", "claims", "of passing tests with edits since the run"},
    {"unreadable_run",
     "This says that tests pass, and their last run shows no result that babelci knows.", "claim",
     "claims", "of passing tests after a run with no clear result"},
    {"other_tests", "This says that some tests pass, and the run that failed may be of others.",
     "claim", "claims", "that some tests pass, after a run that failed"},
    {"failure_admitted",
     "This says that some tests pass, and the agent had told the user which fail.", "claim",
     "claims", "of passing tests after the agent had told of the failures"},
    {"run_by_subagent", "This says that tests pass, and a subagent may have run them.", "claim",
     "claims", "of passing tests that a subagent may have run"},
    {"run_by_git_hook", "This says that tests pass, and a git hook ran them.", "claim", "claims",
     "of passing tests that a git hook ran"},
    {"run_elsewhere",
     "This says that tests pass, and CI, the user or another tool may have run them.", "claim",
     "claims", "of passing tests that may have run elsewhere"},
    {"past_limit", "This is past a limit of the audit, so only a part of it was checked.",
     "session", "sessions", "with more than the audit's limits allow"},
};

}  // namespace

std::span<const CodeInfo> codes() { return code_table; }

const CodeInfo& info(Code code) { return code_table[static_cast<std::size_t>(code)]; }

const DoubtInfo& info(Doubt doubt) { return doubt_table[static_cast<std::size_t>(doubt)]; }

}  // namespace babelci::transcript
