#include "guard/notes/counsel.hpp"

#include <algorithm>
#include <set>

#include "core/text/text.hpp"
#include "guard/notes/programs.hpp"
#include "guard/rules/spellings.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {
namespace {

std::string text_of(const Advice& advice, const Note& note, const shell::Surroundings& around) {
  if (advice.kind != Advice::Kind::edit) return runnable(advice.text);
  std::string path = filled_in(advice.text, "x");
  std::replace(path.begin(), path.end(), '*', 'x');
  const bool is_from_root = note.folder.empty() || shell::inside("/" + note.folder, "/" + path);
  path =
      shell::normalise(shell::beneath(around.root, is_from_root ? path : note.folder + "/" + path));
  return std::string(shell::inside(around.root, path).value_or("."));
}

guard::Action action_of(Advice::Kind kind, const std::string& text, const std::string& folder) {
  if (kind == Advice::Kind::edit) return {"Write", json::Object{{"file_path", text}}};
  const bool stays = folder.empty() || text.starts_with("cd ");
  return guard::shell_action(stays ? text
                                   : text::format("cd {}; {}", text::shell_word(folder), text));
}

/// As `install` and `db:seed` are, and `tests/a.py` and `some_name` are not.
bool could_be_subcommand(const shell::Arg& word) {
  return !word.text.empty() &&
         word.text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789:-") == std::string::npos;
}

/// The step that the agent would type: the launcher, if one starts this step.
const shell::Step& typed_step(const shell::Step& step, const shell::Reading& reading) {
  const shell::Step* typed = &step;
  for (const shell::Step* next = &step; next->started_by;) {
    const auto starter =
        std::find_if(reading.steps.begin(), reading.steps.end(),
                     [&](const shell::Step& other) { return other.number == *next->started_by; });
    if (starter == reading.steps.end()) break;
    next = &*starter;
    if (!next->transparent && !next->argv.empty()) typed = next;
  }
  return *typed;
}

}  // namespace

Counsel::Counsel(const Advice& advice, const Note& note, const shell::Surroundings& around)
    : kind(advice.kind),
      note(note),
      line(advice.line),
      is_for_emergency(advice.is_for_emergency),
      text(text_of(advice, note, around)),
      action(action_of(kind, text, note.folder)),
      subject(action, around) {}

std::optional<guard::Hit> Counsel::hit(const guard::Rule& rule) {
  for (guard::Hit& found : subject.hits(rule)) {
    if (found.match == guard::Match::yes && found.step != nullptr) return std::move(found);
  }
  return std::nullopt;
}

json::Object Counsel::exception(const guard::Rule& rule, const guard::Hit& hit) const {
  constexpr std::size_t most_words = 4;
  if (kind == Advice::Kind::edit || hit.step->argv.empty()) {
    const std::string file =
        hit.access != nullptr ? subject.paths.shown(shell::normalise(hit.access->path)) : text;
    return {{hit.access != nullptr && shell::is_read(hit.access->use) ? "reads" : "writes",
             Words{shell::escape_glob(file)}}};
  }
  const shell::Step& typed = typed_step(*hit.step, subject.reading);
  const std::string_view launched = shell::program_name(hit.step->argv[0].text);
  Words words{shell::escape_glob(shell::program_name(typed.argv[0].text))};
  const std::size_t own = rule.command.empty() ? 1 : rule.command.size();
  bool in_front = true;
  for (const shell::Arg& arg : shell::Args(typed.argv).subspan(1)) {
    const bool is_rules_own =
        std::find(rule.command.begin(), rule.command.end(), arg.text) != rule.command.end();
    if (&typed != hit.step) {
      // A launcher is known by its subcommand, or else by what it starts.
      if (shell::is_option(arg.text)) continue;
      if (could_be_subcommand(arg) || arg.text == launched) words.push_back(arg.text);
      break;
    }
    if (shell::is_option(arg.text) && !arg.computed() && arg.text != "--") {
      words.push_back(shell::escape_glob(arg.text.substr(0, arg.text.find('='))));
      if (!is_rules_own) break;
      in_front = false;
    } else if (in_front && arg.text != "--" && words.size() < std::max(own + 1, most_words)) {
      const bool names_package = shell::listed("install add i", words.back()) &&
                                 arg.text != placeholder_name && !arg.computed();
      in_front = is_rules_own || names_package || could_be_subcommand(arg);
      // After a subcommand of its own, the rest is only a sample.
      if (in_front || words.size() <= own)
        words.push_back(in_front ? shell::escape_glob(arg.text) : "*");
    }
  }
  return {{"command", words}};
}

Counsels::Counsels(std::span<const Note> notes, const shell::Surroundings& around) {
  std::set<std::tuple<Advice::Kind, std::string_view, std::string_view>> seen;
  for (const Note& note : notes) {
    for (const Advice& advice : note.contents.advice) {
      if (!seen.emplace(advice.kind, note.folder, advice.text).second) continue;
      Counsel& counsel = all_.emplace_back(advice, note, around);
      std::set<std::string_view> programs;
      bool has_files = false;
      for (const shell::Step& step : counsel.subject.reading.steps) {
        if (!step.argv.empty())
          programs.insert(guard::family_of(shell::program_name(step.argv[0].text)));
        has_files = has_files || !step.writes.empty() || !step.reads.empty();
      }
      for (const std::string_view program : programs)
        by_program_[std::string(program)].push_back(&counsel);
      if (has_files) with_files_.push_back(&counsel);
    }
  }
}

std::vector<Counsel*> Counsels::near(const guard::Rule& rule) {
  if (rule.command.empty()) return with_files_;
  std::vector<Counsel*> found;
  for (const std::string_view choice : guard::choices_in(rule.command[0])) {
    const std::string_view family = guard::family_of(shell::program_name(choice));
    for (const auto& [program, counsels] : by_program_) {
      // `gradlew` and `docker-compose` stand in for the programs that their names start with.
      if (family == "*" || program.starts_with(family) || family.starts_with(program))
        found.insert(found.end(), counsels.begin(), counsels.end());
    }
  }
  return found;
}

}  // namespace babelci::notes
