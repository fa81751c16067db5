// Programs that change a file in place.

#include <algorithm>

#include "guard/shell/effects.hpp"
#include "guard/shell/patch.hpp"

namespace babelci::shell {
namespace {

/// Takes the text up to an unescaped `end` from the front of a script, and undoes its escapes.
std::string take_until(std::string_view& script, char end) {
  std::string text;
  std::size_t i = 0;
  for (; i < script.size() && script[i] != end; ++i) {
    const bool escaped = script[i] == '\\' && i + 1 < script.size();
    if (escaped) ++i;
    text += escaped && script[i] == 'n' ? '\n' : script[i];
  }
  script.remove_prefix(std::min(i + 1, script.size()));
  return text;
}

/// The text that a sed script puts in with `s`, `a`, `i` and `c`.
void add_changes(std::string_view script, std::vector<Change>& changes) {
  while (!script.empty()) {
    const char command = script[0];
    script.remove_prefix(1);
    if (command == '/') {
      take_until(script, '/');
    } else if (command == 'a' || command == 'i' || command == 'c') {
      changes.push_back({take_until(script, '\n')});
    } else if (command == 's' && !script.empty()) {
      const char mark = script[0];
      script.remove_prefix(1);
      std::string before = take_until(script, mark);
      changes.push_back({take_until(script, mark), std::move(before), Change::Replaces::fragment});
      script.remove_prefix(std::min(script.find_first_of(";\n"), script.size()));
    }
  }
}

}  // namespace

bool Effects::editor(std::string_view program, Args arguments) {
  const bool sed = program == "sed" || program == "gsed";
  if (sed || program == "perl" || program == "ruby") {
    const Options options(arguments, sed ? "-i? -I? -e -f -l --expression --file --line-length"
                                         : "-i? -e -E -I -M? -m? -F? -r");
    if (!options.has(sed ? "-i -I --in-place" : "-i --in-place")) return false;
    Args files = options.operands;
    // BSD's `-i ''` and `-i .bak`. No script starts with a full stop.
    const bool needs_script = sed && !options.has("-e -f --expression --file");
    if (!files.empty() && (files[0].text.empty() || (needs_script && files[0].text[0] == '.')))
      files = after(files, 1);
    std::vector<Arg> scripts = options.values(sed ? "-e --expression" : "-e -E");
    if (scripts.empty() && !files.empty() && !(sed && options.has("-f --file"))) {
      scripts.push_back(files[0]);
      files = after(files, 1);
    }
    std::vector<Change> changes;
    for (const Arg& script : scripts) {
      if (sed || script.text.starts_with('s')) add_changes(script.text, changes);
    }
    add_each(files, {.changes = std::make_shared<const std::vector<Change>>(std::move(changes))});
    return true;
  }
  if (program == "sd") {
    const Options options(arguments, "-f -n --flags --max-replacements");
    if (options.operands.size() < 3 || options.has("-p --preview")) return false;
    add_each(after(options.operands, 2),
             {.changes = one_change({options.operands[1].text, options.operands[0].text,
                                     Change::Replaces::fragment})});
    return true;
  }
  if (program == "awk" || program == "gawk") {
    const Options options(arguments, "-i -f -v -F --include");
    const Arg* const library = options.value("-i --include");
    if (library != nullptr && library->text == "inplace") {
      add_each(after(options.operands, options.has("-f") ? 0 : 1));
    }
  } else if (program == "yq" || program == "clang-format") {
    const bool in_place = std::any_of(arguments.begin(), arguments.end(), [](const Arg& arg) {
      return arg.text == "-i" || arg.text == "--inplace";
    });
    if (in_place) add_each(after(Options(arguments, "").operands, program == "yq" ? 1 : 0));
  }
  return false;
}

}  // namespace babelci::shell
