#include "front/mcp/tools.hpp"

#include <algorithm>

#include "core/command/catalog.hpp"
#include "envelope/commands/commands.hpp"
#include "front/cli/commands.hpp"
#include "guard/commands/commands.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/commands.hpp"

namespace babelci::mcp {
namespace {

using enum Field::Kind;
using enum Tool::Effect;

constexpr Field id{"id", "--id"};
constexpr Field why{"why", "--why"};
constexpr Field verbose{"verbose", "--verbose", flag};
constexpr Field strict{"strict", "--strict", flag, "Count a need for review as an error"};
constexpr Field envelope_file{"file", "FILE", file,
                              "A file with one envelope, a list, or JSON Lines"};
constexpr Field envelopes{"envelopes", "FILE", document,
                          "One envelope or a list, in place of a file"};

constexpr Field brief_fields[] = {{"max_chars", "--max-chars", integer}};
constexpr Field audit_fields[] = {
    {"files", "FILE", file,
     "Transcripts inside the project; by default this project's past sessions"},
    {"summary", "--summary", file,
     "A file with a summary to check, as a compaction after the last message"},
    strict,
    verbose};
constexpr Field constraint_fields[] = {{"text", "TEXT"}, id};
constexpr Field decision_fields[] = {{"text", "TEXT"}, why, {"supersedes", "--supersedes"}, id};
constexpr Field question_fields[] = {{"text", "TEXT"}, {"blocking", "--blocking", flag}, id};
constexpr Field fact_fields[] = {
    {"key", "KEY"},         {"value", "VALUE", value, "Any JSON value; a string stays a string"},
    {"source", "--source"}, {"required", "--required", flag},
    {"basis", "--basis"},   {"score", "--score", number}};
constexpr Field file_fields[] = {{"paths", "PATH"}};
constexpr Field resolve_fields[] = {{"id", "ID", text, "The question's id"}, {"text", "TEXT"}, why};
constexpr Field drop_fields[] = {{"id", "ID"}};
constexpr Field restore_fields[] = {{"from", "--from", revision}, {"ids", "ID"}};
constexpr Field next_fields[] = {{"summary", "--summary"}, {"to", "--to"}};
constexpr Field verify_fields[] = {
    {"files", "FILE", file, "Handoff files; by default the project's, with its expectation"},
    {"handoff", "FILE", document, "A handoff, in place of files"},
    {"expect", "--expect", file, "An expectation file, which lists what must survive"},
    {"require", "--require"},
    verbose};
constexpr Field diff_fields[] = {
    {"old", "OLD", file, "The earlier handoff's file"},
    {"old_handoff", "OLD", document, "The earlier handoff itself, in place of a file"},
    {"new", "NEW", file, "The later handoff's file, such as .babel/handoff.json"},
    {"expect", "--expect", file, "An expectation file, for what the owner has retired"},
    strict,
    verbose};
constexpr Field check_fields[] = {
    {"command", "--command", text, "A shell command"},
    {"action", "--command", document, R"(Or any tool's call, as {"tool": ..., "input": ...})"}};
constexpr Field plan_fields[] = {
    {"steps", "FILE", document,
     R"(A list of shell commands, or of calls as {"tool": ..., "input": ...})"}};
constexpr Field envelope_check_fields[] = {envelope_file, envelopes, strict};
constexpr Field envelope_audit_fields[] = {
    envelope_file, envelopes, {"chain", "--chain"}, strict, verbose};

constexpr Tool all[] = {
    {&app::brief_command, reads,
     "Read the verified handoff: the MUSTs word for word, then decisions, questions and facts. "
     "Call it before you start, and whenever your context was compacted.",
     brief_fields},
    {&app::add_must_command, adds,
     "Record a constraint that binds every later agent, in the user's own words. Only the owner "
     "can end it.",
     constraint_fields},
    {&app::add_should_command, adds, "Record a preference.", constraint_fields},
    {&app::add_decision_command, adds, "Record a choice, or openly replace an earlier one.",
     decision_fields},
    {&app::add_question_command, adds, "Record something that is not settled.", question_fields},
    {&app::add_fact_command, replaces,
     "Record or update a fact, with its source and how sure you are.", fact_fields},
    {&app::add_file_command, replaces, "Record the SHA-256 of files that the work rests on.",
     file_fields},
    {&app::resolve_command, adds, "Answer an open question, which becomes a decision.",
     resolve_fields},
    {&app::drop_command, replaces, "Remove a SHOULD, a question, an optional fact or a file.",
     drop_fields},
    {&app::restore_command, replaces,
     "Put back what was lost or weakened: the pinned constraints, or items from a commit.",
     restore_fields},
    {&app::next_command, replaces,
     "Hand the work on: verify it, refresh file digests and seal a new checkpoint.", next_fields},
    {&app::verify_command, reads, "Check a handoff, layer by layer.", verify_fields},
    {&app::diff_command, reads,
     "Say what changed in meaning between two handoffs: SAFE, REVIEW or REFUSE.", diff_fields},
    {&app::guard_check_command, reads,
     "Ask whether the owner's rulebook allows an action. Nothing is run or recorded.",
     check_fields},
    {&app::guard_plan_command, reads,
     "Check a list of actions against the rulebook, in order, before any of them runs.",
     plan_fields},
    {&app::guard_status_command, reads,
     "Show what the guard enforces, what is open and what has already run."},
    {&app::guard_complete_command, reads,
     "Check that every acceptance criterion has fresh, passing evidence."},
    {&app::audit_command, reads,
     "Audit this project's past sessions: instructions that a compaction lost, what a summary made "
     "up, and false claims that tests pass.",
     audit_fields},
    {&app::envelope_check_command, reads, "Check the shape and rules of each envelope.",
     envelope_check_fields},
    {&app::envelope_audit_command, reads,
     "Follow claims along a chain of envelopes, and find those that grew surer without cause.",
     envelope_audit_fields},
};

}  // namespace

std::vector<Tool> tools() {
  std::vector<Tool> offered;
  for (const Tool& tool : all) {
    const auto is_for_agents = [&](const app::Listing& listing) {
      return listing.command == tool.command && listing.audience == Audience::agent;
    };
    if (std::any_of(app::catalog().begin(), app::catalog().end(), is_for_agents))
      offered.push_back(tool);
  }
  return offered;
}

}  // namespace babelci::mcp
