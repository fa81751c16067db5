#include "front/cli/dispatch.hpp"

#include <algorithm>
#include <exception>
#include <new>

#include "babelci/version.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "front/cli/groups.hpp"
#include "front/cli/help.hpp"
#include "front/cli/json_error.hpp"
#include "front/cli/parse.hpp"

namespace babelci::cli {
namespace {

using app::Command;
using app::Exit;
using Words = std::span<const std::string>;

bool asks_for_help(Words words) {
  return std::any_of(words.begin(), std::find(words.begin(), words.end(), "--"),
                     [](const std::string& word) { return word == "--help" || word == "-h"; });
}

bool asks_for_version(Words words) {
  return !words.empty() && (words[0] == "--version" || words[0] == "-V");
}

Error unknown_command(const std::string& family, const std::string& word,
                      const std::vector<std::string_view>& known) {
  const auto meant = text::nearest(word, known);
  return {text::format("there is no command '{}{}'", family, text::excerpt(word)),
          text::format("{}See `babelci {}--help`.",
                       meant ? text::format("Did you mean '{}{}'? ", family, *meant) : "", family)};
}

Result<Exit> run(const Command& command, Words words, bool help, os::Console& console) {
  if (help) {
    console.out(command_help(command, console.style()));
    return Exit::pass;
  }
  const app::Arguments arguments = TRY(parse(command, words));
  return command.run(arguments, console);
}

/// Help that was asked for is a result. Help in place of a missing command is a diagnostic.
Exit show_list(const std::string& list, bool asked, os::Console& console) {
  if (!asked) {
    console.err(list);
    return Exit::could_not_check;
  }
  console.out(list);
  return Exit::pass;
}

Result<Exit> route(Words words, os::Console& console) {
  const std::vector<Group> all = groups();
  const bool help_command = !words.empty() && words[0] == "help";
  if (help_command) words = words.subspan(1);
  const bool help = help_command || asks_for_help(words);
  if (asks_for_version(words)) {
    console.out(text::format("babelci {}\n", version()));
    return Exit::pass;
  }
  if (words.empty() || asks_for_help(words.first(1)) || (help && words[0] == "--all")) {
    const auto overview =
        std::count(words.begin(), words.end(), "--all") > 0 ? full_help : short_help;
    return show_list(overview(all, console.style()), help, console);
  }

  std::vector<const Command*> family;
  std::vector<std::string_view> known;
  for (const Group& group : all) {
    for (const Command* const command : group.commands) {
      if (command->name == words[0]) return run(*command, words.subspan(1), help, console);
      if (first_word(command) == words[0]) family.push_back(command);
      known.push_back(first_word(command));
    }
  }
  if (family.empty()) return unknown_command("", words[0], known);
  if (words.size() == 1 || words[1].starts_with('-')) {
    return show_list(family_help(family, console.style()), help, console);
  }
  known.clear();
  for (const Command* const command : family) {
    if (last_word(command) == words[1]) return run(*command, words.subspan(2), help, console);
    known.push_back(last_word(command));
  }
  return unknown_command(words[0] + " ", words[1], known);
}

Result<Exit> route_catching(Words words, os::Console& console) {
  try {
    return route(words, console);
  } catch (const std::bad_alloc&) {
    return Error{"out of memory", "Give the process more memory, or split the input."};
  } catch (const std::exception& broken) {
    return Error{text::format("internal error: {}", broken.what()),
                 "This is a bug in babelci. Please report it, with the command that you ran."};
  }
}

}  // namespace

Exit dispatch(Words words, os::Console& console) {
  const Result<Exit> exit = route_catching(words, console);
  const Status written = console.flush();
  if (exit && written && *exit != Exit::could_not_check) return *exit;
  if (!exit || !written) console.error(exit ? written.error() : exit.error());
  // A result that was printed stays the only document, unless it is a stream that broke off.
  const bool broke_off = !exit && std::find(words.begin(), words.end(), "--lines") != words.end();
  if (!console.has_printed() || broke_off) repeat_error_as_json(words, console);
  return Exit::could_not_check;
}

std::vector<std::string> words_for(std::string_view program, std::vector<std::string> words) {
  if (program.substr(program.rfind('/') + 1) != "babel-verify" || words.empty()) return words;
  const std::vector<Entry> all = entries(groups());
  const std::string& first = words.front();
  const bool routed =
      first == "help" || asks_for_version(words) || asks_for_help(Words(words).first(1)) ||
      std::any_of(all.begin(), all.end(), [&](const Entry& entry) { return entry.word == first; });
  if (!routed) words.insert(words.begin(), "verify");
  return words;
}

}  // namespace babelci::cli
