// The commands that read envelopes, and the one that lists what they look for.

#include "core/command/input.hpp"
#include "core/command/output.hpp"
#include "envelope/commands/commands.hpp"
#include "envelope/model/rules.hpp"
#include "envelope/report/audit.hpp"
#include "envelope/report/check.hpp"
#include "envelope/report/rules.hpp"

namespace babelci::app {
namespace {

constexpr Parameter file_operand{"FILE",
                                 "One envelope, a list, or JSON Lines; - is standard input",
                                 {},
                                 Parameter::Count::required};
constexpr Parameter check_parameters[] = {file_operand, json_flag, strict_flag, format_option,
                                          report_option};
constexpr Parameter audit_parameters[] = {
    file_operand,
    {"--chain", "Audit this chain only", "ID"},
    {"--trust", "Accept this sender's rise when it brings a new source", "SENDER",
     Parameter::Count::any},
    {"-v,--verbose", "Draw every claim, also those with no finding"},
    json_flag,
    strict_flag,
    format_option,
    report_option};
constexpr Parameter rules_parameters[] = {json_flag};

Exit exit_for(bool fails, bool needs_review, const Arguments& arguments) {
  if (fails) return Exit::fail;
  return needs_review && arguments.has(strict_flag.key()) ? Exit::review : Exit::pass;
}

/// Names each line that is not JSON. The result has them too, but may be going to a program.
Exit name_bad_lines(const Source& source, const envelope::Log& log, os::Console& console) {
  Exit exit = Exit::pass;
  for (const envelope::Entry& entry : log.entries) {
    if (entry.is_json) continue;
    console.error(source.place(entry.reading.problems.front()));
    exit = Exit::could_not_check;
  }
  return exit;
}

/// A failure that was found stands, whatever else could not be read.
Exit despite(Exit unread, Exit found) { return found == Exit::fail ? found : worse(unread, found); }

Result<Exit> run_check(const Arguments& arguments, os::Console& console) {
  const Source source = TRY(load(arguments["FILE"], console));
  const envelope::Log log = TRY(source.place(envelope::read_log(source.text)));
  report::CheckedLog checked{source.name, log};
  const Exit unread = name_bad_lines(source, log, console);
  Exit exit = Exit::pass;
  for (const envelope::Entry& entry : log.entries) {
    const envelope::Report& found = checked.reports.emplace_back(envelope::check(entry.reading));
    if (!entry.is_json) continue;
    exit = worse(exit, exit_for(!found.valid(), !found.warnings.empty(), arguments));
  }
  TRY(show({[&](const report::Style& style) { return report::envelope_check_text(checked, style); },
            [&] { return report::envelope_check_json(checked); },
            [&] { return report::envelope_check_sections(checked); }},
           arguments, console));
  return despite(unread, exit);
}

/// Entries that name no chain stay, since they may belong to this one.
Status keep_chain(envelope::Log& log, const std::string& wanted) {
  bool found = false;
  std::erase_if(log.entries, [&](const envelope::Entry& entry) {
    const std::string& id = entry.reading.envelope.meta.chain_id;
    found = found || id == wanted;
    return !id.empty() && id != wanted;
  });
  if (found) return {};
  return Error{"no envelope belongs to the chain '" + wanted + "'",
               "Leave out --chain to see the chains that there are."};
}

Result<Exit> run_audit(const Arguments& arguments, os::Console& console) {
  const Source source = TRY(load(arguments["FILE"], console));
  envelope::Log log = TRY(source.place(envelope::read_log(source.text)));
  if (arguments.has("--chain")) TRY(source.place(keep_chain(log, arguments["--chain"])));
  const std::vector<claims::ChainAudit> chains = claims::audit(log, arguments.values("--trust"));
  const Exit unread = name_bad_lines(source, log, console);
  Exit exit = Exit::pass;
  for (const claims::ChainAudit& chain : chains) {
    if (!chain.chain_id && unread != Exit::pass) continue;
    exit = worse(exit, exit_for(chain.fails(), chain.needs_review(), arguments));
  }
  const auto text = [&](const report::Style& style) {
    return report::envelope_audit_text(source.name, chains, arguments.has("--verbose"), style);
  };
  TRY(show({text, [&] { return report::envelope_audit_json(chains); },
            [&] { return report::envelope_audit_sections(source.name, chains); }},
           arguments, console));
  return despite(unread, exit);
}

Result<Exit> run_rules(const Arguments& arguments, os::Console& console) {
  TRY(show({report::envelope_rules_text, report::envelope_rules_json}, arguments, console));
  return Exit::pass;
}

}  // namespace

constinit const Command envelope_check_command{
    "envelope check",
    "Check each envelope's shape and rules",
    "Each envelope is judged alone. Exit 1 when one is invalid, and 3 under --strict when one has "
    "a warning. A line of a log that is not JSON is named, and exits 2 if none of the others is "
    "invalid.",
    check_parameters,
    "babelci envelope check message.json\nbabelci envelope check chain.jsonl --format github",
    run_check};

constinit const Command envelope_audit_command{
    "envelope audit",
    "Follow claims along a chain, and find those that hardened",
    "Shows which claim grew surer, changed its basis or changed its meaning, at which hop, and who "
    "did it. Claims are the same when they share an id, or else when their wording matches.\n"
    "Exit 1 for a HIGH risk, a broken sequence or a malformed envelope, and 3 under --strict for a "
    "MEDIUM risk. A line of a log that is not JSON is named, and exits 2 if the rest does not "
    "fail.\n"
    "A chain's risk is that of its worst finding, and at least MEDIUM when an envelope is "
    "malformed or the sequence is broken. A chain may start at any seq, and the order of lines "
    "does not matter. A score that dips and returns has not drifted. When several claims of one "
    "envelope resemble the same earlier claim, the closest is linked to it.",
    audit_parameters,
    "babelci envelope audit chain.jsonl\nbabelci envelope audit chain.jsonl --chain launch --trust "
    "checker -v",
    run_audit};

constinit const Command envelope_rules_command{
    "envelope rules",
    "List what envelope check and envelope audit look for",
    "",
    rules_parameters,
    "babelci envelope rules",
    run_rules};

}  // namespace babelci::app
