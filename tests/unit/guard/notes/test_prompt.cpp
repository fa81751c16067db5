#include "core/text/text.hpp"
#include "guard/notes/prompt.hpp"
#include "guard/report/rules.hpp"
#include "project.hpp"

using namespace babelci;

namespace {

std::vector<notes::Reminder> reminders(std::string_view prompt) {
  const test::NotedProject project("");
  return notes::reminders_in(prompt, project.around);
}

}  // namespace

TEST_CASE("a limit in a prompt becomes a reminder", "[guard/notes]") {
  const std::pair<const char*, const char*> prompts[] = {
      {"Fix the parser. Oh, and please don't amend commits.", "blocks `git commit --amend`"},
      {"fix the bug but dont commit yet", "blocks `git commit`"},
      {"tidy the imports\ndon't touch src/main.c", "blocks writing src/main.c"},
      {"leave `db/` alone", "blocks writing db"},
      {"stop force pushing!", "blocks `git push` with --force, -f, --force-with-lease, ..."},
      {"I don't want you to push until I say so", "asks before `git push`"},
      {"it says:\n```\nNever run `make ship`\n```\n> do not commit", ""},
      {"I don't commit often. The hooks don't run `make lint`.", ""},
      {"why don't you push?", ""}};
  for (const auto& [prompt, wanted] : prompts) {
    std::vector<std::string> rules;
    for (const notes::Reminder& one : reminders(prompt))
      rules.push_back(report::rule_phrase(test::must(notes::contract_of(one.rule)).rules.at(0)));
    CHECK(text::join(rules, "; ") == wanted);
  }
}

TEST_CASE("a later prompt lifts a limit by asking for the thing", "[guard/notes]") {
  const std::string topic = reminders("Don't amend commits.").at(0).topic;
  for (const char* const prompt :
       {"You can amend now.", "ok, amending is fine", "Could you amend it?",
        "run `git commit --amend`", "Don't push, just amend.", "Forget what I said."}) {
    INFO(prompt);
    CHECK(notes::lifts(prompt, topic));
  }
  for (const char* const prompt :
       {"Commit that.", "Remember, do not amend.", "Why did you amend?"}) {
    INFO(prompt);
    CHECK_FALSE(notes::lifts(prompt, topic));
  }
}
