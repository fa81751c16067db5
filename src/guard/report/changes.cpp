#include "guard/report/changes.hpp"

#include "core/text/text.hpp"

namespace babelci::report {
namespace {

std::string without_id(json::Value entry) {
  if (entry.object() != nullptr) entry.object()->erase("id");
  return text::excerpt(json::compact(entry), 400);
}

std::string command_line(std::string_view kind, const std::string& id,
                         const std::vector<std::string>& argv) {
  std::string line = text::format("  {} {}:", kind, id);
  for (const std::string& word : argv) line += " " + text::shell_word(word);
  return text::printable(line) + "\n";
}

}  // namespace

std::string contract_changes_text(const std::vector<guard::ContractChange>& changes) {
  constexpr std::string_view kinds[] = {"added", "removed", "changed"};
  std::string out = changes.empty() ? "" : "Since the rulebook that was in force:\n";
  for (const guard::ContractChange& change : changes) {
    const std::string subject =
        change.id.empty() ? change.key : text::format("{}[{}]", change.key, change.id);
    out += text::format("  {} {}{}\n", kinds[static_cast<std::size_t>(change.kind)],
                        text::excerpt(subject), change.is_looser ? " (may allow more)" : "");
    if (!change.before.is_null()) out += text::format("    was: {}\n", without_id(change.before));
    if (!change.after.is_null()) out += text::format("    now: {}\n", without_id(change.after));
  }
  return out;
}

std::string commands_text(const guard::Contract& contract) {
  std::string lines;
  for (const guard::Evidence& evidence : contract.evidence)
    lines += command_line("evidence", evidence.id, evidence.run);
  for (const guard::Rule& rule : contract.rules) {
    if (!rule.probe.empty()) lines += command_line("the probe of", rule.id, rule.probe);
  }
  return lines.empty() ? "" : "These commands may now run:\n" + lines;
}

}  // namespace babelci::report
