#include "front/setup/drift.hpp"

#include <algorithm>
#include <map>

#include "core/os/git.hpp"
#include "core/text/text.hpp"
#include "front/setup/notes.hpp"
#include "guard/store/contracts.hpp"
#include "handoff/history/rules.hpp"

namespace babelci::setup {
namespace {

struct Drift {
  std::string file;
  std::size_t line;
  std::string sentence;
  std::vector<std::string> rules{};
  bool is_file_gone = false;

  std::string words() const {
    return text::format("{} no longer says \"{}\", but {} {} still {}", file,
                        text::excerpt(sentence, 100), rules.size() == 1 ? "rule" : "rules",
                        text::join(rules, ", "), rules.size() == 1 ? "does" : "do");
  }
};

/// Null when there is none, or it is faulty, which others report.
json::Value contract_document(const os::Project& project) {
  const Result<app::Source> source = app::load_file(project.file(app::contract_file));
  Result<json::Value> document = source ? source->parse() : source.error();
  return document && guard::read_contract(*document) ? *std::move(document) : json::Value();
}

std::vector<Drift> drifts_in(const os::Project& project, const json::Value& contract) {
  std::map<std::string, std::vector<const json::Value*>> by_file;
  for (const json::Value& rule : contract["rules"].items()) {
    if (!rule["source"]["text"].text().empty())
      by_file[std::string(rule["source"]["file"].text())].push_back(&rule);
  }
  std::vector<Drift> drifts;
  const notes::ReadFile read = note_reader(project);
  for (const auto& [file, rules] : by_file) {
    const Result<std::optional<notes::NoteFile>> note = read(file);
    const bool is_gone = note && !*note;
    // One person's own notes are in no other clone.
    if (is_gone && os::Git(project.root).ask({"check-ignore", "--", file})) continue;
    const notes::Wording wording(note && *note ? std::string_view((*note)->text) : "");
    for (const json::Value* const rule : rules) {
      const json::Value& source = (*rule)["source"];
      if (wording.says(source["text"].text(), (*rule)["id"].text())) continue;
      if (drifts.empty() || drifts.back().file != file ||
          drifts.back().sentence != source["text"].text()) {
        const std::int64_t line =
            source["line"].is_null() ? 1 : source["line"].number()->to_integer().value_or(1);
        drifts.push_back({file,
                          static_cast<std::size_t>(line),
                          std::string(source["text"].text()),
                          {},
                          is_gone});
      }
      drifts.back().rules.emplace_back((*rule)["id"].text());
    }
  }
  return drifts;
}

}  // namespace

std::vector<history::Event> drift_events(const os::Project& project) {
  std::vector<history::Event> events;
  for (const Drift& drift : drifts_in(project, contract_document(project))) {
    events.push_back({.change = {history::gate_rule("note-changed"),
                                 text::format("rules[{}]", drift.rules.front()),
                                 drift.words(),
                                 {},
                                 {}},
                      .file = drift.is_file_gone ? ".babel/intent.json" : drift.file,
                      .position = {drift.is_file_gone ? 1 : drift.line, 0}});
  }
  return events;
}

std::vector<std::string> drift_lines(const os::Project& project) {
  const json::Value contract = contract_document(project);
  std::vector<std::string> lines;
  for (const Drift& drift : drifts_in(project, contract))
    lines.push_back(text::printable(drift.words()));
  if (!notes::is_set_up(contract)) return lines;
  const std::vector<notes::Change> changes = ProjectNotes(project).revise(contract).changes;
  const auto fresh =
      std::count_if(changes.begin(), changes.end(), [&](const notes::Change& change) {
        // A rule may also be drafted anew because a folder has come or gone.
        const auto has_its_sentence = [&](const json::Value& rule) {
          return rule["id"].text() == change.id && rule["source"]["text"].text() == change.text;
        };
        const json::Array& rules = contract["rules"].items();
        return change.kind == notes::Change::Kind::rule &&
               std::none_of(rules.begin(), rules.end(), has_its_sentence);
      });
  if (fresh > 0)
    lines.push_back(text::format("the notes give {} that the rulebook lacks",
                                 text::count(static_cast<std::size_t>(fresh), "rule")));
  return lines;
}

}  // namespace babelci::setup
