#include "core/text/text.hpp"
#include "project.hpp"

using namespace babelci;
using test::NotedProject;

namespace {

std::string files_read(const NotedProject::Files& files) {
  std::vector<std::string> names;
  for (const notes::Note& note : NotedProject(files).found.read)
    names.push_back(note.folder.empty() ? note.file : note.file + " for " + note.folder);
  return text::join(names, ", ");
}

}  // namespace

TEST_CASE("each kind of note is found, the root's first", "[guard/notes]") {
  CHECK(files_read({{"GEMINI.md", ""},
                    {"README.md", ""},
                    {".github/copilot-instructions.md", ""},
                    {".cursor/rules/team/git.mdc", ""},
                    {"web/.claude/CLAUDE.md", ""},
                    {"web/node_modules/a/AGENTS.md", ""}}) ==
        "GEMINI.md, .cursor/rules/team/git.mdc, .github/copilot-instructions.md, "
        "web/.claude/CLAUDE.md for web");
}

TEST_CASE("imports are followed once, and only inside the project", "[guard/notes]") {
  CHECK(files_read(
            {{"CLAUDE.md",
              "See @docs/a.md, `@code.md` and @../out.md. Ask @someone.\n```\n@fenced.md\n```"},
             {"docs/a.md", "- @b.md\n- @../CLAUDE.md\n- @../web/AGENTS.md"},
             {"docs/b.md", "@a.md @~/.own.md @../package.json"},
             {"web/AGENTS.md", ""},
             {"code.md", ""},
             {"fenced.md", ""},
             {"package.json", ""}}) == "CLAUDE.md, web/AGENTS.md for web, docs/a.md, docs/b.md");
}

TEST_CASE("a nested note speaks for its folder", "[guard/notes]") {
  const NotedProject project(NotedProject::Files{
      {"AGENTS.md", "Use pnpm, not npm."},
      {"web/AGENTS.md", "Do not edit `gen/`. Never run `make ship`.\n\nRun `npm test`."}});
  CHECK(project.effect_on("echo > web/gen/a.ts") == "block");
  CHECK(project.effect_on("echo > gen/a.ts") == "allow");
  CHECK(project.effect_on("cd web/gen && make ship") == "block");
  CHECK(project.effect_on("make ship") == "allow");
  CHECK(project.effect_on("cd web && npm test") == "allow");
  CHECK(project.effect_on("npm ci") == "block");
}

TEST_CASE("a rule file for some occasions forbids no command", "[guard/notes]") {
  const auto effect = [](const char* matter) {
    return NotedProject(
               NotedProject::Files{{".cursor/rules/a.mdc",
                                    text::format("---\n{}\n---\nNever run `make ship`.", matter)}})
        .effect_on("make ship");
  };
  CHECK(effect("globs:\nalwaysApply: true") == "block");
  CHECK(effect("globs: \"**/*\"\nalwaysApply: false") == "block");
  CHECK(effect("description: Reviews\nalwaysApply: false") == "allow");
}

TEST_CASE("a rule keeps its sentence and its examples", "[guard/notes]") {
  const NotedProject project("# Notes\n\nBe brief. Use `pnpm`, not\nnpm.\n\nNever run npm.\n");
  const json::Value& rule = project.sentences.at(0).rules.at(0);
  CHECK(rule["id"] == "note:npm");
  CHECK(rule["source"] ==
        test::parsed(R"({"file": "AGENTS.md", "line": 3, "text": "Use `pnpm`, not npm."})"));
  CHECK(rule["examples"] == test::parsed(R"({"match": ["npm"], "pass": ["pnpm"]})"));
  CHECK(project.sentences.at(1).is_covered);
}

TEST_CASE("notes that contradict each other say where", "[guard/notes]") {
  const NotedProject project(NotedProject::Files{{"AGENTS.md", "Never run `make ship`."},
                                                 {"CLAUDE.md", "\nAlways run `make ship`."}});
  CHECK(project.sentences.at(0).obstacle == "CLAUDE.md:2 recommends make ship");
}

TEST_CASE("a pack gives way to the very command that the notes ask for", "[guard/notes]") {
  const NotedProject project(
      "The hook is broken, so use `git commit --no-verify -m \"why\"`.\n\nNever run `git push "
      "-f`.");
  const std::vector<notes::Exemption> exemptions =
      notes::exemptions_for(project.found.read, project.sentences, project.around);
  REQUIRE(exemptions.size() == 1);
  CHECK(exemptions[0].rule == "git-hooks:no-verify");
  CHECK(exemptions[0].exception ==
        test::parsed(R"({"command": ["git", "commit", "--no-verify"]})"));
}

TEST_CASE("a nested note reaches its own files, and none outside", "[guard/notes]") {
  const NotedProject project(NotedProject::Files{
      {"web/AGENTS.md",
       "Never commit `web/.env`.\n\nLoaders only read, never write to `~/.tool/`."}});
  CHECK(project.effect_on("git add web/.env") == "block");
  CHECK(project.effect_on("echo > ~/.tool/a") == "allow");
  CHECK(NotedProject("Never write to `~/.tool/`.").effect_on("echo > ~/.tool/a") == "block");
}
