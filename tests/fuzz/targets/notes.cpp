#include <algorithm>

#include "core/text/utf8.hpp"
#include "guard/notes/compile.hpp"
#include "guard/notes/prompt.hpp"
#include "guard/report/rules.hpp"
#include "guard/rules/matching.hpp"
#include "properties.hpp"
#include "support/fake_disk.hpp"
#include "targets.hpp"

namespace babelci::fuzz {

void try_notes(std::string_view bytes) {
  // `setup` refuses anything but text before it reads.
  const std::string text(bytes.substr(0, std::min(utf8::find_invalid(bytes), bytes.find('\0'))));
  test::FakeDisk disk;
  disk.files = {"/p/db/1.sql", "/p/src/a.c"};
  const shell::Surroundings around{"/p", "/p", "/home/me", disk};
  const notes::Notes found = notes::find_notes({"AGENTS.md"}, [&](const std::string& path) {
    return path == "AGENTS.md" ? std::optional(notes::NoteFile{path, text}) : std::nullopt;
  });
  json::Array rules;
  const std::vector<notes::Compiled> sentences = notes::compile(found.read, around);
  for (const notes::Compiled& sentence : sentences) {
    require(utf8::find_invalid(sentence.text) == std::string::npos, "no character is cut in two");
    rules.insert(rules.end(), sentence.rules.begin(), sentence.rules.end());
  }
  json::Array overrides;
  for (const notes::Exemption& one : notes::exemptions_for(found.read, sentences, around)) {
    overrides = {json::Object{{"id", one.rule}, {"except", json::Array{one.exception}}}};
    required(guard::read_contract(json::Object{{"babel_intent", "0.2"}, {"overrides", overrides}}),
             "an exemption is an override");
  }
  const json::Value document = json::Object{{"babel_intent", "0.2"}, {"rules", rules}};
  require_json(document);
  const guard::Contract contract =
      required(guard::read_contract(document), "the rules are a contract");
  required(guard::check_examples(contract, around), "every example holds");
  for (const guard::Rule& rule : contract.rules) require_printable(report::rule_phrase(rule));

  for (const notes::Reminder& reminder : notes::reminders_in(text, around)) {
    require_json(reminder.rule);
    static_cast<void>(notes::lifts(text, reminder.topic));
  }
}

}  // namespace babelci::fuzz
