// The commands that print the program's own tables.

#include "babelci/diff.hpp"
#include "core/base/try.hpp"
#include "core/command/output.hpp"
#include "core/text/text.hpp"
#include "front/cli/commands.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/report/verification.hpp"
#include "transcript/audit/codes.hpp"

namespace babelci::app {
namespace {

Result<Exit> run_rules(const Arguments& arguments, os::Console& console) {
  const auto rules =
      arguments.has("--check") ? std::span<const DiffRule>(history::gate_rules) : diff_rules();
  const auto text = [&](const report::Style& style) {
    std::string out;
    for (const DiffVerdict verdict :
         {DiffVerdict::refuse, DiffVerdict::review, DiffVerdict::safe}) {
      out += (out.empty() ? "" : "\n") + report::paint_verdict(name_of(verdict), style) + "\n";
      for (const DiffRule& rule : rules) {
        if (rule.verdict != verdict) continue;
        out += text::wrap(text::format("{}. {}", rule.headline, rule.because), std::string(31, ' '))
                   .replace(2, rule.id.size(), rule.id);
      }
    }
    return out;
  };
  const auto json = [&] {
    json::Object out;
    for (const DiffRule& rule : rules) {
      out.set(rule.id, json::Object{{"verdict", name_of(rule.verdict)},
                                    {"headline", rule.headline},
                                    {"because", rule.because}});
    }
    return json::Value(out);
  };
  TRY(show({text, json}, arguments, console));
  return Exit::pass;
}

struct ListedCode {
  std::string_view name;
  std::string_view severity;
  std::string_view meaning;
  std::string_view cure;
};

std::vector<ListedCode> codes_of(const Arguments& arguments) {
  std::vector<ListedCode> listed;
  if (arguments.has("--audit")) {
    for (const transcript::CodeInfo& code : transcript::codes())
      listed.push_back({code.name, "review", code.meaning, code.cure});
    return listed;
  }
  for (const CodeInfo& code : codes())
    listed.push_back(
        {code.name, code.severity == Severity::fail ? "fail" : "note", code.meaning, code.cure});
  return listed;
}

Result<Exit> run_codes(const Arguments& arguments, os::Console& console) {
  const std::vector<ListedCode> listed = codes_of(arguments);
  const auto text = [&](const report::Style& style) {
    std::string out;
    for (const ListedCode& code : listed) {
      out += style.strong(code.name) + (code.severity == "note" ? " (note)\n" : "\n");
      out += text::wrap(text::format("{} {}", code.meaning, code.cure), "    ");
    }
    return out;
  };
  const auto json = [&] {
    json::Object out;
    for (const ListedCode& code : listed) {
      out.set(code.name,
              json::Object{
                  {"severity", code.severity}, {"meaning", code.meaning}, {"hint", code.cure}});
    }
    return json::Value(out);
  };
  TRY(show({text, json}, arguments, console));
  return Exit::pass;
}

constexpr Parameter rules_parameters[] = {{"--check", "List the rules that `babelci check` adds"},
                                          json_flag};
constexpr Parameter codes_parameters[] = {{"--audit", "List the findings of `babelci audit`"},
                                          json_flag};

}  // namespace

constinit const Command rules_command{
    "rules",  "List the rules of diff, each with its reason", "", rules_parameters, "babelci rules",
    run_rules};

constinit const Command codes_command{"codes",
                                      "List the findings of verify, each with its cure",
                                      "",
                                      codes_parameters,
                                      "babelci codes",
                                      run_codes};

}  // namespace babelci::app
