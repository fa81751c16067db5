#include "guard/shell/effects.hpp"

#include "guard/shell/patch.hpp"
#include "guard/shell/search.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::shell {
namespace {

/// Whether the word is an unset variable away from `/` or `/*`.
bool may_be_everything(const Arg& word) {
  return word.may_be_unset && word.text.size() > 1 && word.text[1] == '/' &&
         word.text.find_first_not_of(std::string_view("/*.\0", 4)) == std::string::npos;
}

}  // namespace

Folder Folder::entered(const Arg& target) const {
  if (target.text.starts_with(hole) || path.size() + target.text.size() > longest_path ||
      (path.empty() && !target.text.starts_with('/'))) {
    return {{}, doubtful};
  }
  return {normalise(beneath(path, tail_of(target, 0).spelling())), doubtful};
}

std::vector<Access> Effects::paths(const Arg& target, const Access& how) const {
  if (target.text.empty() || target.text.starts_with(hole) ||
      (folder_.path.empty() && !target.text.starts_with('/'))) {
    return {};
  }
  Access access = how;
  access.path = beneath(folder_.path, tail_of(target, 0).spelling());
  access.selection = target.selection;
  access.only_if_present = how.only_if_present || folder_.doubtful;
  if (target.glob.empty() || target.computed()) return {access};
  const std::string glob = beneath(escape_glob(folder_.path), target.glob);
  std::vector<Access> matched;
  for (std::string& path : expand_glob(glob, disk_)) {
    matched.emplace_back(access).path = std::move(path);
  }
  if (matched.empty()) matched.push_back(access);
  matched[0].glob = glob;
  if (glob.find("/**/") != std::string::npos && !target.selection) {
    // In zsh, and in bash with `globstar`, it reaches any depth.
    Selection deep = selection_of(glob, Selection::Test::On::segments);
    if (!base_name(glob).starts_with('.')) deep.skip(".*");
    access.path = deep.start;
    access.selection = selected(std::move(deep)).selection;
    matched.push_back(std::move(access));
  }
  return matched;
}

void Effects::add(const Arg& target, const Access& how) {
  std::vector<Access>& list = is_read(how.use) ? step_.reads : step_.writes;
  if (!is_read(how.use) && (target.computed() || folder_.path.empty())) step_.writes_more = true;
  for (Access& access : paths(target, how)) list.push_back(std::move(access));
  if (how.use == Use::removes && how.tree && may_be_everything(target)) {
    list.push_back({.path = "/", .tree = true, .use = Use::removes, .if_unset = target.spelling()});
  }
}

void Effects::add_each(Args targets, const Access& how) {
  for (const Arg& target : targets) add(target, how);
}

/// Each target, and every file below one that is a folder.
void Effects::add_below(Args targets) {
  for (Arg target : targets) {
    if (!target.selection && is_folder(target)) {
      target.selection = selected({.start = target.text, .sweeps = true}).selection;
    }
    add(target);
  }
}

bool Effects::is_folder(const Arg& target) const {
  if (target.text.ends_with('/') || listed(". ..", base_name(target.text))) return true;
  const std::vector<Access> named = paths(target, {});
  return !named.empty() && disk_.kind(named.back().path) == Disk::Kind::folder;
}

void Effects::transfer(Args arguments, std::string_view valued, Transfer kind) {
  const Options options(arguments, valued);
  if (kind == Transfer::copy && options.has("-r -R -a --recursive --archive")) {
    kind = Transfer::copy_tree;
  }
  Args sources = options.operands;
  const Arg* const folder = listed(valued, "-t") ? options.value("-t --target-directory") : nullptr;
  if (folder != nullptr) return transfer(sources, *folder, true, kind);
  if (sources.size() == 1 && kind == Transfer::link) return transfer(sources, {"."}, true, kind);
  if (sources.size() < 2) return;
  const Arg& target = sources.back();
  sources = sources.first(sources.size() - 1);
  const bool replaces =
      options.has("-T --no-target-directory") || (kind == Transfer::link && options.has("-n"));
  transfer(sources, target, !replaces && (sources.size() > 1 || is_folder(target)), kind);
}

void Effects::transfer(Args sources, const Arg& target, bool into, Transfer kind) {
  if (target.text.size() > longest_path) return;
  const bool copies = kind == Transfer::copy || kind == Transfer::copy_tree;
  for (const Arg& source : sources) {
    if (kind == Transfer::move) add(source, {.tree = true, .follows_link = false});
    if (copies) add(source, {.tree = kind == Transfer::copy_tree, .use = Use::copies});
    std::vector<Access> origins = paths(source, {});
    if (origins.empty() || source.selection) origins = {{"$..."}};
    for (const Access& origin : origins) {
      if (origin.selection) continue;
      Write how{.follows_link = copies};
      if (kind == Transfer::copy_tree || kind == Transfer::move) how.copy_of = origin.path;
      add(into ? Arg{beneath(target.text, base_name(origin.path))} : target, how);
    }
  }
}

void Effects::patch_text(std::string_view text) {
  for (PatchedFile& file : patched_files(text)) {
    add({std::move(file.path)}, {.use = file.use, .changes = one_change(std::move(file.change))});
  }
}

/// The patch is in the first of the files, or else on standard input.
void Effects::patch(Args files) {
  const bool on_input = files.empty() || files[0].text == "-";
  if (on_input && input_ == nullptr) return;
  if (on_input && !input_->source) return patch_text(input_->known_text());
  const std::vector<Access> named = paths(on_input ? *input_->source : files[0], {});
  if (!named.empty()) patch_text(surroundings_.facts().content(named[0].path).value_or(""));
}

void Effects::patch_program(Args arguments) {
  const Options options(arguments, "-p -i -d -o -r -F -B -z --input --directory --output");
  if (options.has("--dry-run")) return;
  if (const Arg* const folder = options.value("-d --directory")) folder_ = folder_.entered(*folder);
  if (const Arg* const output = options.value("-o --output")) return add(*output);
  if (options.operands.empty()) return patch(options.values("-i --input"));
  std::vector<PatchedFile> files = patched_files(input_ != nullptr ? input_->known_text() : "");
  add(options.operands[0],
      {.changes = files.empty() ? nullptr : one_change(std::move(files.back().change))});
}

void Effects::add_program(Args argv, const Feed* input) {
  input_ = input;
  const std::string_view program = program_name(argv[0].text);
  const Args arguments = after(argv, 1);
  if (program.find(hole) != std::string_view::npos) {
    add_each(Options(arguments, "").operands, {.uncertain = true});
  } else if (file_command(program, arguments) || editor(program, arguments)) {
    step_.only_writes = !step_.writes_more && program != "perl" && program != "ruby";
  } else if (program == "git") {
    git(arguments);
  } else if (program == "apply_patch" || program == "applypatch") {
    if (arguments.empty()) patch({});
    if (!arguments.empty()) patch_text(arguments[0].text);
    step_.only_writes = !step_.writes_more;
  } else if (program == "patch") {
    patch_program(arguments);
  } else {
    output_option(program, arguments);
    archiver(program, arguments);
    reader(program, arguments);
  }
}

}  // namespace babelci::shell
