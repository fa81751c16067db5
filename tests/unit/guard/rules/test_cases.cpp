// Runs the files of tests/data/guard/cases. A line starts with a word that says what it is:
//
//     contract KEYS      starts afresh, with a contract of version 0.2 that has these keys
//     rule KEYS          the same, with one blocking rule
//     file PATH TEXT     a committed file; `new` is one that is not, and `ignored` one that git
//     ignores branch NAME        the current branch allows CALL        also `blocks`, `holds`,
//     `warns` and `saves`
//
// A call is shell text, `ps> TEXT` for PowerShell, or `Tool{input}`. "  |" continues a line.

#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "guard/report/decision.hpp"
#include "guard/rules/matching.hpp"
#include "guard/rules/packs.hpp"
#include "guard/shell/options.hpp"
#include "unit/guard/rules/world.hpp"

namespace babelci::test {
namespace {

std::vector<std::string> case_lines(const std::string& path) {
  const std::string content = must(os::read_file(path));
  std::vector<std::string> lines;
  for (const std::string_view line : text::split(content, '\n')) {
    if (line.starts_with("  |")) {
      lines.back().append("\n").append(line.substr(3));
    } else if (!line.empty() && !line.starts_with('#')) {
      lines.emplace_back(line);
    }
  }
  return lines;
}

std::pair<std::string, std::string> first_word(const std::string& line) {
  const std::size_t space = std::min(line.find_first_of(" \n"), line.size());
  return {line.substr(0, space), line.substr(std::min(space + 1, line.size()))};
}

guard::Action call_in(const std::string& text) {
  if (text.starts_with("ps> ")) return {"PowerShell", json::Object{{"command", text.substr(4)}}};
  const std::size_t brace = text.find("{\"");
  if (brace == std::string::npos || text.find(' ') < brace) return guard::shell_action(text);
  return {text.substr(0, brace), parsed(text.substr(brace))};
}

std::string_view answer_in(const guard::Decision& decision) {
  if (decision.verdict == guard::Verdict::block) return "blocks";
  if (!decision.allows()) return "holds";
  if (!decision.warnings.empty()) return "warns";
  return decision.saves.empty() ? "allows" : "saves";
}

void add_file(GuardWorld& world, const std::string& kind, const std::string& name,
              std::string text) {
  const std::string path = shell::beneath(GuardWorld::root, name);
  world.disk.files.insert(path);
  world.workspace.contents[path] = std::move(text);
  if (kind == "file") world.workspace.committed.insert(path);
  if (kind == "ignored") world.workspace.ignored.insert(path);
}

void run_cases(const std::string& path) {
  std::optional<GuardWorld> world;
  for (const std::string& line : case_lines(path)) {
    const auto [kind, rest] = first_word(line);
    if (kind == "contract" || kind == "rule") {
      const std::string keys =
          kind == "rule" ? R"("rules": [{"id": "r", "effect": "block", )" + rest + "}]" : rest;
      const bool has_version = keys.starts_with("\"babel_intent\"");
      world.emplace((has_version ? "{" : R"({"babel_intent": "0.2", )") + keys + "}");
    } else if (shell::listed("file new ignored", kind)) {
      const auto [name, content] = first_word(rest);
      add_file(*world, kind, name, content);
    } else if (kind == "branch") {
      world->workspace.current = rest;
    } else {
      const guard::Decision decision = world->decide(call_in(rest));
      INFO(std::string(shell::base_name(path)) + ": " + line + "\n" +
           report::decision_text(decision));
      CHECK(answer_in(decision) == kind);
    }
  }
}

}  // namespace

TEST_CASE("each call of the case files gets its answer", "[guard/rules]") {
  const std::string folder = source_path("tests/data/guard/cases");
  REQUIRE_FALSE(os::names_in(folder).empty());
  for (const std::string& name : os::names_in(folder)) run_cases(os::join(folder, name));
}

TEST_CASE("each rule of a pack has examples, which hold through its cues too", "[guard/rules]") {
  for (const guard::Pack& pack : guard::packs()) {
    GuardWorld world(text::format(R"({{"babel_intent": "0.2", "packs": ["{}"]}})", pack.name));
    add_file(world, "file", "test_sum.py", "");
    CHECK(pack.summary().ends_with('.'));
    for (const guard::Rule& rule : pack.rules()) {
      INFO(rule.id);
      CHECK(guard::is_pack_rule(rule.id));
      CHECK_FALSE(rule.should_match.empty());
      CHECK_FALSE(rule.should_pass.empty());
      const shell::Surroundings surroundings = world.situation().surroundings;
      for (const guard::Action& example : rule.should_match) {
        INFO(json::compact(example.input));
        CHECK_FALSE(guard::Subject(example, surroundings).hits(rule).empty());
        CHECK(answer_in(world.decide(example)) != "allows");
      }
      for (const guard::Action& example : rule.should_pass) {
        INFO(json::compact(example.input));
        CHECK(answer_in(world.decide(example)) == "allows");
      }
    }
  }
}

}  // namespace babelci::test
