// What the packs must let through, because the notes tell the agent to run it or to ask for it.

#include <algorithm>
#include <utility>

#include "guard/notes/compile.hpp"
#include "guard/notes/counsel.hpp"
#include "guard/notes/programs.hpp"
#include "guard/rules/packs.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {
namespace {

/// What cannot be undone needs more than a place in a list of commands.
bool counts(const Counsel& counsel, const guard::Pack& pack) {
  return counsel.kind == Advice::Kind::told ||
         (counsel.kind == Advice::Kind::shown &&
          !shell::listed("history keep-work outside", pack.name));
}

/// The command word for word, less its message. A pack gives way no further than that.
json::Object literally(const guard::Rule& rule, const guard::Hit& hit) {
  Words words;
  bool is_message = false;
  for (const shell::Arg& arg : hit.step->argv) {
    const bool is_sample = std::exchange(is_message, arg.text == "-m") || arg.computed() ||
                           arg.text.empty() || arg.text.find_first_of(" \n") != std::string::npos;
    if (!is_sample && !is_message)
      words.push_back(arg.text == placeholder_name ? "*" : shell::escape_glob(arg.text));
  }
  json::Object exception{{"command", words}};
  if (!rule.env.empty() && hit.step->environment) exception.set("env", *hit.step->environment);
  return exception;
}

/// A block outweighs a question, so the pack must leave to the note's rule just what that matches.
void add_approvals(const guard::Rule& blocking, std::span<const Compiled> sentences,
                   std::vector<Exemption>& exemptions) {
  const auto shares = [](const json::Value& words, const Words& blocked) {
    return std::any_of(words.items().begin(), words.items().end(), [&](const json::Value& word) {
      return std::find(blocked.begin(), blocked.end(), word.text()) != blocked.end();
    });
  };
  for (const Compiled& sentence : sentences) {
    for (const json::Value& rule : sentence.rules) {
      if (rule["needs_approval"].is_null() || !rule["except"].is_null() ||
          !(shares(rule["command"], blocking.any_arg) ||
            shares(rule["any_arg"], blocking.any_arg) || shares(rule["env"], blocking.env)))
        continue;
      json::Object exception;
      for (const char* const key : {"command", "any_arg", "env", "folder", "branch"}) {
        if (!rule[key].is_null()) exception.set(key, rule[key]);
      }
      exemptions.push_back({blocking.id, exception, sentence.text, sentence.file, sentence.line});
    }
  }
}

}  // namespace

std::vector<Exemption> exemptions_for(std::span<const Note> notes,
                                      std::span<const Compiled> sentences,
                                      const shell::Surroundings& around) {
  constexpr std::size_t most = 100;
  Counsels counsels(notes, around);
  std::vector<Exemption> exemptions;
  for (const guard::Pack& pack : guard::packs()) {
    for (const guard::Rule& rule : pack.rules()) {
      if (rule.effect != guard::Effect::block) continue;
      if (pack.name == "git-hooks") add_approvals(rule, sentences, exemptions);
      for (Counsel& counsel : counsels.all()) {
        const std::optional<guard::Hit> hit =
            counts(counsel, pack) && pack.concerns(counsel.subject.reading, around.disk)
                ? counsel.hit(rule)
                : std::nullopt;
        if (!hit || hit->step->argv.empty() || hit->step->argv[0].computed() ||
            exemptions.size() >= most)
          continue;
        const json::Value exception = literally(rule, *hit);
        const auto is_same = [&](const Exemption& other) {
          return other.rule == rule.id && other.exception == exception;
        };
        if (std::none_of(exemptions.begin(), exemptions.end(), is_same))
          exemptions.push_back({rule.id, exception, counsel.text, counsel.note.file, counsel.line});
      }
    }
  }
  return exemptions;
}

}  // namespace babelci::notes
