// The reference's tables of findings, rules and tools.

#include "babelci/diff.hpp"
#include "babelci/finding.hpp"
#include "core/command/catalog.hpp"
#include "core/text/text.hpp"
#include "envelope/claims/findings.hpp"
#include "envelope/model/rules.hpp"
#include "front/cli/markdown.hpp"
#include "front/mcp/tools.hpp"
#include "guard/rules/packs.hpp"
#include "handoff/history/rules.hpp"
#include "transcript/audit/codes.hpp"

namespace babelci::cli {
namespace {

void add_row(Appendix& appendix, std::initializer_list<std::string_view> cells) {
  appendix.rows.emplace_back(cells.begin(), cells.end());
}

Appendix layer_table() {
  Appendix table{"Layers of verify",
                 "`babelci explain` prints these beside a handoff's result.",
                 {{"Layer", "What it establishes", "What it cannot show"}}};
  for (const LayerInfo& layer : layers())
    add_row(table, {layer.name, layer.establishes, layer.cannot_establish});
  return table;
}

Appendix verify_finding_table() {
  Appendix table{
      "Findings of verify",
      "`babelci codes` prints these. A note never fails a layer, and `verify -v` shows it.",
      {{"Code", "Meaning", "What to do"}}};
  for (const CodeInfo& code : codes()) {
    add_row(table, {code_span(code.name) + (code.severity == Severity::note ? " (note)" : ""),
                    code.meaning, code.cure});
  }
  return table;
}

Appendix audit_finding_table() {
  Appendix table{"Findings of audit",
                 "`babelci codes --audit` prints these.",
                 {{"Code", "Meaning", "What to do"}}};
  for (const transcript::CodeInfo& code : transcript::codes())
    add_row(table, {code_span(code.name), code.meaning, code.cure});
  return table;
}

Appendix change_table(std::string_view heading, std::string introduction,
                      std::span<const DiffRule> rules) {
  Appendix table{heading, std::move(introduction), {{"Rule", "Verdict", "Meaning"}}};
  for (const DiffRule& rule : rules) {
    add_row(table, {code_span(rule.id), name_of(rule.verdict),
                    text::format("{}. {}", rule.headline, rule.because)});
  }
  return table;
}

Appendix pack_table() {
  Appendix table{"Packs",
                 "A pack is a built-in set of the guard's rules. `babelci guard rules` lists the "
                 "rules of the packs that a project uses.",
                 {{"Pack", "What it does", "Rules"}}};
  for (const guard::Pack& pack : guard::packs()) {
    std::vector<std::string> ids;
    for (const guard::Rule& rule : pack.rules()) ids.push_back(code_span(rule.id));
    add_row(table, {code_span(pack.name), pack.summary(), text::join(ids, ", ")});
  }
  return table;
}

Appendix owner_table() {
  Appendix table{"Commands for the owner",
                 "The guard denies these to an agent. The exception is `init`, which it denies "
                 "only below the root, where a second `.babel/` would hide the rulebook.",
                 {{"Command", "Only with"}}};
  for (const app::Listing& listing : app::catalog()) {
    const std::string name = code_span(listing.command->name);
    if (listing.audience == Audience::owner) add_row(table, {name, ""});
    if (listing.owner_options.empty()) continue;
    add_row(table, {name, code_span(text::join(text::split(listing.owner_options, ' '), "`, `"))});
  }
  return table;
}

Appendix tool_table() {
  Appendix table{"Tools of mcp",
                 "Each tool runs the command of the same name, and also takes `json`. Arguments "
                 "that are joined by \"or\" are alternatives.",
                 {{"Tool", "What it does", "Arguments"}}};
  for (const mcp::Tool& tool : mcp::tools()) {
    std::string arguments;
    std::string_view last_parameter;
    for (const mcp::Field& field : tool.fields) {
      if (!arguments.empty()) arguments += field.parameter == last_parameter ? " or " : ", ";
      arguments += code_span(field.name);
      last_parameter = field.parameter;
    }
    add_row(table, {code_span(tool.name()), tool.description, arguments});
  }
  return table;
}

Appendix envelope_table() {
  Appendix table{
      "Rules of envelopes",
      "`babelci envelope rules` prints these. A `STRUCT` error stops the other rules for "
      "that envelope, and a pattern never changes the verdict.",
      {{"Rule", "Kind", "It is reported when"}}};
  add_row(table, {"`STRUCT`", "error", envelope::structure_fires_when});
  for (const envelope::Rule& rule : envelope::rules()) {
    add_row(table,
            {code_span(rule.id), rule.severity == envelope::Severity::must ? "error" : "warning",
             rule.fires_when});
  }
  for (const envelope::PatternRule& pattern : envelope::patterns()) {
    add_row(table, {code_span(pattern.name), "pattern",
                    text::format("{}. {}", pattern.fires_when, pattern.meaning)});
  }
  for (const claims::AuditRule& rule : claims::audit_rules())
    add_row(table, {code_span(rule.id), text::format("audit: {}", rule.risks), rule.fires_when});
  return table;
}

}  // namespace

std::vector<Appendix> table_appendices() {
  return {layer_table(),
          verify_finding_table(),
          audit_finding_table(),
          change_table("Rules of diff", "`babelci rules` prints these.", diff_rules()),
          change_table("Rules of check",
                       "`check` adds these to the rules of diff, and shows the SAFE ones as notes. "
                       "`babelci rules --check` prints them.",
                       history::gate_rules),
          pack_table(),
          owner_table(),
          tool_table(),
          envelope_table()};
}

}  // namespace babelci::cli
