// One simple command: its step, its files, and what it does to the folder.

#include <algorithm>
#include <utility>

#include "core/text/text.hpp"
#include "guard/shell/cmdlets.hpp"
#include "guard/shell/find.hpp"
#include "guard/shell/walker.hpp"

namespace babelci::shell {
namespace {

/// On a Mac, `RM` starts rm. Empty for a name that is spelt as its file is.
std::optional<std::string> program_as_stored(const std::string& word, const Disk& disk) {
  const std::string lower = text::ascii_lower(word);
  if (lower == word) return std::nullopt;
  if (lower == "babelci") return lower;
  for (const char* const folder : {"/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"}) {
    const std::string path = beneath(folder, word);
    if (const auto name = disk.stored_name(path))
      return word.substr(0, word.rfind('/') + 1) + *name;
  }
  return std::nullopt;
}

}  // namespace

void Walker::add_paths(std::size_t step, Args targets, const Access& how) {
  for (const Folder& folder : place_.folders) {
    Effects(reading_.steps[step], folder, surroundings_).add_each(targets, how);
  }
}

Feed Walker::run(Args argv, Context context) {
  if (argv.empty() || argv[0].text.empty()) return {};
  std::vector<Arg> respelt;
  if (const auto stored = program_as_stored(argv[0].text, surroundings_.disk)) {
    respelt.assign(argv.begin(), argv.end());
    respelt[0].text = *stored;
    argv = respelt;
  }
  context.depth += 4;
  if (context.depth > 4 * deepest_nesting) cannot_read("it nests too deeply");
  std::size_t size = 0;
  for (const Arg& arg : argv) size += arg.text.size() + 4;
  const std::string_view program = program_name(argv[0].text);
  if (context.input != nullptr &&
      listed("cat tee sponge sort uniq head tail tr grep xargs git patch apply_patch", program)) {
    size += context.input->known_text().size() + context.input->files.size();
  }
  arguments_left_ -= std::min(argv.size(), arguments_left_);
  if (arguments_left_ == 0) size = work_left_;
  if (context.depth > 4 * deepest_nesting || !spend(size)) return {};

  if (context.in_string && argv[0].text == std::string(1, hole) &&
      (argv.size() == 1 || argv[0].source == "$...")) {
    cannot_read("it runs text that is computed");
    return {};
  }
  const std::size_t step = reading_.steps.size();
  reading_.steps.push_back({.argv = {argv.begin(), argv.end()},
                            .folder = place_.folders[0].path,
                            .environment = place_.environment,
                            .branch = switches_.branch_for(argv, place_.folders[0].path),
                            .number = step,
                            .started_by = context.started_by,
                            .implied = context.implied,
                            .guarded = context.guarded,
                            .derived = context.derived,
                            .repeats = context.repeats,
                            .decides_exit = context.decides_exit});
  if (context.started_by) reading_.steps[*context.started_by].launches = true;
  context.started_by = step;
  const std::optional<Cmdlet> cmdlet = as_posix(argv, context.dialect, context.input);
  if (!cmdlet) return perform(step, argv, context);
  if (cmdlet->input) context.input = &*cmdlet->input;
  return perform(step, cmdlet->argv, context);
}

Feed Walker::perform(std::size_t step, Args argv, const Context& context) {
  const std::string_view program = program_name(argv[0].text);
  const Args arguments = after(argv, 1);
  if (listed("cd pushd popd", program)) {
    reading_.steps[step].transparent = true;
    change_folder(program, arguments);
    return {};
  }
  if (listed("find fd fdfind", program)) {
    Find find = program == "find" ? read_find(arguments) : read_fd(arguments);
    if (find.deletes) add_paths(step, find.found, removal(false));
    Context inside = context.aside();
    inside.repeats = true;
    for (const std::vector<Arg>& command : find.commands) run(command, inside);
    return {.files = std::move(find.found)};
  }
  Feed output = output_of(argv, context);
  if (declared_wrapper(step, argv, context) || builtin(program, arguments, context) ||
      wrapper(step, argv, context) || runs_text(step, argv, context)) {
    return output;
  }
  for (const Folder& folder : place_.folders) {
    Effects(reading_.steps[step], folder, surroundings_).add_program(argv, context.input);
  }
  switches_.follow(argv, place_.folders[0].path);
  note_made_folders(program, arguments);
  launcher(argv, context);
  return output;
}

/// A `cd` into one of these is not expected to fail.
void Walker::note_made_folders(std::string_view program, Args arguments) {
  const bool clones =
      program == "git" && !arguments.empty() && listed("clone init worktree", arguments[0].text);
  if (!clones && !listed("mkdir cp rsync", program)) return;
  const Options options(arguments, "");
  Args folders = options.operands;
  if (!clones && program != "mkdir" && !folders.empty()) folders = folders.last(1);
  for (const Arg& folder : folders) {
    std::string path = place_.folders[0].entered(folder).path;
    while (!path.empty() && made_.insert(path).second && spend(path.size() / 8))
      path.resize(path.rfind('/'));
  }
}

void Walker::change_folder(std::string_view program, Args arguments) {
  constexpr std::size_t deepest_stack = 16;
  const std::vector<Folder> before = place_.folders;
  const Options options(arguments, "");
  const Arg target = options.operands.empty() ? variable("HOME")[0] : options.operands[0];
  if (program == "popd") {
    if (place_.stack.empty()) return;
    place_.folders = std::move(place_.stack.back());
    place_.stack.pop_back();
    place_.fallback.clear();
  } else if (target.text == "-") {
    place_.folders = place_.previous.empty() ? std::vector<Folder>(1) : place_.previous;
    place_.fallback.clear();
  } else {
    for (Folder& folder : place_.folders) {
      const std::vector<std::string> matched =
          target.glob.empty() || folder.path.empty()
              ? std::vector<std::string>()
              : expand_glob(beneath(escape_glob(folder.path), target.glob), surroundings_.disk);
      folder = folder.entered(matched.empty() ? target : Arg{matched[0]});
    }
    const std::string& reached = place_.folders[0].path;
    if (!target.computed() && !reached.empty() && place_.fallback.empty() &&
        !made_.contains(reached) && surroundings_.disk.kind(reached) != Disk::Kind::folder) {
      place_.fallback = {{before[0].path, true}};
    }
  }
  if (program == "pushd" && place_.stack.size() < deepest_stack) place_.stack.push_back(before);
  place_.previous = before;
}

}  // namespace babelci::shell
