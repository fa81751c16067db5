// `babelci hook recall`: the user's say in what the hooks give back.

#include "core/base/try.hpp"
#include "core/command/output.hpp"
#include "core/os/memory.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/cli/dispatch.hpp"
#include "front/hooks/choices.hpp"
#include "front/hooks/commands.hpp"
#include "front/hooks/recall.hpp"
#include "transcript/commands/commands.hpp"
#include "transcript/recall/wording.hpp"
#include "transcript/report/audit.hpp"

namespace babelci::hooks {
namespace {

using app::Arguments;
using app::Exit;
using transcript::Instruction;

struct Listed {
  std::size_t number;  ///< Among all of the session's, so that it stays the same.
  std::string text;
  std::string_view state;
};

/// The instructions in force, each with what a compaction that lost it would do with it.
std::vector<Listed> listed_from(const std::vector<Instruction>& all, const Choices& choices,
                                bool has_handoff) {
  std::vector<Listed> listed;
  std::vector<Instruction> wanted;
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (all[at].fate == transcript::Fate::lifted || (has_handoff && is_recorded_rule(all[at].text)))
      continue;
    const bool is_dropped = choices.is_dropped(all[at].text);
    listed.push_back({at + 1, report::quotable(all[at].text), is_dropped ? "dropped" : "no room"});
    if (is_dropped) continue;
    wanted.push_back(all[at]);
    places.push_back(listed.size() - 1);
  }
  for (const Instruction* const one : fitting(wanted, transcript::room_for_words)) {
    listed[places[static_cast<std::size_t>(one - wanted.data())]].state = "returns";
  }
  return listed;
}

std::string listing_text(const std::string& file, const std::vector<Listed>& listed,
                         const Choices& choices) {
  std::string out =
      text::format("{} in {}\n", text::count(listed.size(), "instruction"), text::printable(file));
  for (const Listed& one : listed)
    out += text::format("{:>4}  {:<9}{}\n", one.number, one.state, text::printable(one.text));
  for (const std::string_view check : {words_check, claims_check}) {
    if (!choices.is_on(check))
      out += text::format(
          "The check of {0} is off. `babelci hook recall --on {0}` switches it on.\n", check);
  }
  return out;
}

json::Value listing_json(const std::string& file, const std::vector<Listed>& listed,
                         const Choices& choices) {
  json::Array instructions;
  for (const Listed& one : listed)
    instructions.emplace_back(
        json::Object{{"number", one.number}, {"text", one.text}, {"state", one.state}});
  return json::Object{
      {"schema", "babel-recall/0.1"},
      {"file", text::printable(file)},
      {"instructions", std::move(instructions)},
      {"checks", json::Object{{std::string(words_check), choices.is_on(words_check)},
                              {std::string(claims_check), choices.is_on(claims_check)}}}};
}

Result<std::string> instruction_numbered(const Arguments& arguments, std::string_view option,
                                         const std::vector<Listed>& listed) {
  const auto number = static_cast<std::size_t>(*TRY(arguments.integer(option, 1, 1'000'000'000)));
  for (const Listed& one : listed) {
    if (one.number == number) return one.text;
  }
  return Error{text::format("the session has no instruction {}", number),
               "`babelci hook recall` lists them."};
}

Result<Exit> run_recall(const Arguments& arguments, os::Console& console) {
  const std::string folder = TRY(os::current_folder());
  const std::vector<os::Project> projects = os::projects_around(folder);
  Choices choices(projects.empty() ? nullptr : &projects.back());
  std::string done;
  for (const std::string_view option : {"--off", "--on"}) {
    if (!arguments.has(option)) continue;
    TRY(choices.switch_check(arguments[option], option == "--on"));
    done += text::format("The check of {} is {} {}.\n", arguments[option], option.substr(2),
                         projects.empty() ? "wherever you work" : "in this project");
  }
  const auto show = [&](const std::string& file,
                        const std::vector<Listed>& listed) -> Result<Exit> {
    TRY(app::show({[&](const report::Style&) {
                     return done.empty() ? listing_text(file, listed, choices) : done;
                   },
                   [&] { return listing_json(file, listed, choices); }},
                  arguments, console));
    return Exit::pass;
  };
  const bool edits_list = arguments.has("--drop") || arguments.has("--keep");
  if (!done.empty() && !edits_list) return show("", {});

  const transcript::Session session =
      TRY(app::newest_session(arguments.value("--session").value_or("latest")));
  transcript::Auditor auditor;
  TRY(read_session(session, auditor));
  const std::vector<Instruction> all = auditor.finish().instructions;
  std::vector<Listed> listed = listed_from(all, choices, !projects.empty());
  if (arguments.has("--drop")) {
    const std::string words = TRY(instruction_numbered(arguments, "--drop", listed));
    TRY(choices.drop(words));
    listed = listed_from(all, choices, !projects.empty());
    done += text::format("Dropped \"{}\", which will not come back.\n", text::printable(words));
  }
  if (!arguments.has("--keep")) return show(session.name(), listed);
  std::vector<std::string> add_must{"add", "must", "--",
                                    TRY(instruction_numbered(arguments, "--keep", listed))};
  if (arguments.has("--json")) {
    add_must.emplace(add_must.begin() + 2, "--json");
  } else {
    console.out(done);
  }
  return cli::dispatch(add_must, console);
}

constexpr app::Parameter recall_parameters[] = {
    {"--session", "A transcript; by default this project's latest", "FILE"},
    {"--drop", "Never give back the instruction of this number", "N"},
    {"--keep", "Record the instruction of this number as a MUST", "N"},
    {"--off", "Switch a check off", "CHECK", app::Parameter::Count::optional, "words|claims"},
    {"--on", "Switch it on again", "CHECK", app::Parameter::Count::optional, "words|claims"},
    app::json_flag,
};

}  // namespace

constinit const app::Command recall_command{
    "hook recall",
    "List the instructions that come back when a compaction loses them",
    "The check of `words` gives them back, and names what the summary made up. That of `claims` "
    "sends back an agent that falsely says that the tests pass. Outside a project, a choice "
    "applies "
    "wherever you work.",
    recall_parameters,
    "babelci hook recall\n"
    "babelci hook recall --drop 2\n"
    "babelci hook recall --off claims",
    run_recall};

}  // namespace babelci::hooks
