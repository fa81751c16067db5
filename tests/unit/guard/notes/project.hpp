#pragma once

#include "guard/notes/compile.hpp"
#include "guard/rules/matching.hpp"
#include "support/catch.hpp"
#include "support/fake_disk.hpp"

namespace babelci::test {

/// Notes in a small project, and the rules that they give.
struct NotedProject {
  using Files = std::map<std::string, std::string>;

  explicit NotedProject(std::string agents_md)
      : NotedProject(Files{{"AGENTS.md", std::move(agents_md)}}) {}

  explicit NotedProject(const Files& files) {
    for (const char* const file :
         {"db/1.sql", "src/main.c", "docs/api/a.md", "docs/guide.md", "web/gen/a.ts"})
      disk.files.insert(shell::beneath("/home/me/p", file));
    std::vector<std::string> paths;
    for (const auto& [path, text] : files) paths.push_back(path);
    found = notes::find_notes(
        paths, [&](const std::string& path) -> Result<std::optional<notes::NoteFile>> {
          if (!files.contains(path)) return std::optional<notes::NoteFile>();
          return std::optional(notes::NoteFile{path, files.at(path)});
        });
    sentences = notes::compile(found.read, around);
    json::Array rules;
    for (const notes::Compiled& sentence : sentences)
      rules.insert(rules.end(), sentence.rules.begin(), sentence.rules.end());
    contract = must(guard::read_contract(json::Object{{"babel_intent", "0.2"}, {"rules", rules}}));
  }

  /// "block", "ask", "warn" or "allow": the strictest that any rule says of a command.
  std::string effect_on(std::string_view command) const {
    const guard::Action action = guard::shell_action(std::string(command));
    guard::Subject subject(action, around);
    std::size_t strictest = 0;
    for (const guard::Rule& rule : contract.rules) {
      if (!subject.hits(rule).empty())
        strictest = std::max<std::size_t>(strictest, rule.effect == guard::Effect::block ? 3
                                                     : rule.needs_approval               ? 2
                                                                                         : 1);
    }
    return std::array{"allow", "warn", "ask", "block"}[strictest];
  }

  FakeDisk disk;
  shell::Surroundings around{"/home/me/p", "/home/me/p", "/home/me", disk};
  notes::Notes found;
  std::vector<notes::Compiled> sentences;
  guard::Contract contract;
};

}  // namespace babelci::test
