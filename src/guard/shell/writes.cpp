#include "guard/shell/writes.hpp"

#include "guard/shell/options.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::shell {

Folder Folder::entered(const Arg& target) const {
  if (target.text.starts_with(hole) || path.size() + target.text.size() > longest_path ||
      (path.empty() && !target.text.starts_with('/'))) {
    return {{}, doubtful};
  }
  return {normalise(beneath(path, tail_of(target, 0).spelling())), doubtful};
}

std::vector<Write> Writer::paths(const Arg& target, const Write& how) const {
  if (target.text.empty() || target.text.starts_with(hole) ||
      (folder_.path.empty() && !target.text.starts_with('/'))) {
    return {};
  }
  Write write = how;
  write.path = beneath(folder_.path, tail_of(target, 0).spelling());
  write.selection = target.selection;
  write.only_if_present = how.only_if_present || folder_.doubtful;
  if (target.glob.empty() || target.computed()) return {write};
  const std::string glob = beneath(escape_glob(folder_.path), target.glob);
  std::vector<Write> matched;
  for (std::string& path : expand_glob(glob, disk_)) {
    matched.emplace_back(write).path = std::move(path);
  }
  if (matched.empty()) matched.push_back(write);
  matched[0].glob = glob;
  return matched;
}

void Writer::add(const Arg& target, const Write& how) {
  all_known_ = all_known_ && !target.computed() && !folder_.path.empty();
  for (Write& write : paths(target, how)) step_.writes.push_back(std::move(write));
}

void Writer::add_each(Args targets, const Write& how) {
  for (const Arg& target : targets) add(target, how);
}

bool Writer::is_folder(const Arg& target) const {
  if (target.text.ends_with('/') || listed(". ..", base_name(target.text))) return true;
  const std::vector<Write> named = paths(target, {});
  return !named.empty() && disk_.kind(named.back().path) == Disk::Kind::folder;
}

void Writer::transfer(Args arguments, std::string_view valued, Transfer kind) {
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

void Writer::transfer(Args sources, const Arg& target, bool into, Transfer kind) {
  if (target.text.size() > longest_path) return;
  for (const Arg& source : sources) {
    if (kind == Transfer::move) add(source, {.path = {}, .tree = true, .follows_link = false});
    std::vector<Write> origins = paths(source, {});
    if (origins.empty() || source.selection) origins = {{"$..."}};
    for (const Write& origin : origins) {
      Write how{.path = {}, .follows_link = kind == Transfer::copy || kind == Transfer::copy_tree};
      if (kind == Transfer::copy_tree || kind == Transfer::move) how.copy_of = origin.path;
      add(into ? Arg{beneath(target.text, base_name(origin.path))} : target, how);
    }
  }
}

void Writer::patch(const std::optional<std::string>& input) {
  for (std::string& path : patched_files(input.value_or(""))) add({std::move(path)});
}

void Writer::add_program(const std::optional<std::string>& input) {
  const std::string_view program = program_name(step_.argv[0].text);
  const Args arguments = Args(step_.argv).subspan(1);
  if (program.find(hole) != std::string_view::npos) {
    add_each(Options(arguments, "").operands, {.path = {}, .uncertain = true});
  } else if (file_command(program, arguments) || editor(program, arguments) ||
             cmdlet(program, arguments)) {
    step_.only_writes = all_known_ && program != "perl" && program != "ruby";
  } else if (program == "git") {
    git(arguments, input);
  } else if (program == "apply_patch" || program == "applypatch") {
    patch(arguments.empty() ? input : arguments[0].text);
    step_.only_writes = all_known_;
  } else if (program == "patch") {
    const Options options(arguments, "-p -i -d -o -r -F -B -z --input --directory --output");
    if (options.has("--dry-run")) return;
    if (const Arg* const folder = options.value("-d --directory"))
      folder_ = folder_.entered(*folder);
    if (const Arg* const output = options.value("-o --output")) return add(*output);
    if (options.operands.empty()) {
      patch(input);
    } else {
      add(options.operands[0]);
    }
  } else {
    output_option(program, arguments);
    archiver(program, arguments);
  }
}

}  // namespace babelci::shell
