// Which arguments the usual programs write to.

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/shell/options.hpp"
#include "guard/shell/writes.hpp"

namespace babelci::shell {
namespace {

Write removal(bool tree) { return {.path = {}, .tree = tree, .follows_link = false}; }

Args after_first(Args arguments) { return arguments.subspan(arguments.empty() ? 0 : 1); }

struct Simple {
  std::string_view programs;
  std::string_view valued;
};

/// These write each operand.
constexpr Simple writers[] = {{"touch", "-d -r -t --date --reference"},
                              {"truncate", "-s -r --size --reference"},
                              {"shred", "-n -s --iterations --size"},
                              {"tee sponge dos2unix unix2dos mkfifo", ""}};

/// These write the value of an option.
constexpr Simple outputs[] = {{"curl", "-o --output"},
                              {"wget", "-O -P --output-document --directory-prefix"},
                              {"sort shuf iconv pandoc", "-o --output"},
                              {"cc c++ gcc g++ clang clang++", "-o"}};

}  // namespace

bool Writer::file_command(std::string_view program, Args arguments) {
  constexpr std::string_view with_target = "-t -S --target-directory --suffix";
  for (const Simple& writer : writers) {
    if (!listed(writer.programs, program)) continue;
    add_each(Options(arguments, writer.valued).operands);
    return true;
  }
  if (listed("rm unlink rmdir rimraf trash trash-put", program)) {
    const Options options(arguments, "");
    add_each(options.operands, removal(options.has("-r -R --recursive") ||
                                       listed("rimraf trash trash-put", program)));
  } else if (listed("cp mv ln", program)) {
    transfer(arguments, with_target,
             program == "cp"   ? Transfer::copy
             : program == "mv" ? Transfer::move
                               : Transfer::link);
  } else if (program == "mkdir" || (program == "install" && Options(arguments, "").has("-d"))) {
    for (const Arg& folder : Options(arguments, "-m --mode").operands) {
      const std::vector<Write> named = paths(folder, {});
      if (named.empty() || disk_.kind(named[0].path) != Disk::Kind::folder) add(folder);
    }
  } else if (program == "install") {
    transfer(arguments, "-t -S -m -o -g --target-directory --mode --owner --group", Transfer::copy);
  } else if (listed("chmod chown chgrp", program)) {
    const Options options(arguments, "");
    const bool mode_is_option = options.has("-x -w -r --reference");
    add_each(mode_is_option ? options.operands : after_first(options.operands));
  } else if (program == "dd") {
    for (const Arg& arg : arguments) {
      if (arg.text.starts_with("of=")) add(tail_of(arg, 3));
    }
  } else {
    return false;
  }
  return true;
}

bool Writer::editor(std::string_view program, Args arguments) {
  const bool sed = program == "sed" || program == "gsed";
  if (sed || program == "perl" || program == "ruby") {
    const Options options(arguments, sed ? "-i? -e -f -l --expression --file --line-length"
                                         : "-i? -e -E -I -M? -m? -F? -r");
    if (!options.has("-i --in-place")) return false;
    Args files = options.operands;
    if (!files.empty() && files[0].text.empty()) files = after_first(files);  // BSD's `-i ''`.
    add_each(options.has(sed ? "-e -f --expression --file" : "-e -E") ? files : after_first(files));
    return true;
  }
  if (program == "awk" || program == "gawk") {
    const Options options(arguments, "-i -f -v -F --include");
    const Arg* const library = options.value("-i --include");
    if (library != nullptr && library->text == "inplace") {
      add_each(options.has("-f") ? options.operands : after_first(options.operands));
    }
  } else if (program == "yq" || program == "clang-format") {
    const Options options(arguments, "");
    const bool in_place = std::any_of(arguments.begin(), arguments.end(), [](const Arg& arg) {
      return arg.text == "-i" || arg.text == "--inplace";
    });
    if (in_place) add_each(program == "yq" ? after_first(options.operands) : options.operands);
  }
  return false;
}

void Writer::output_option(std::string_view program, Args arguments) {
  for (const Simple& output : outputs) {
    if (!listed(output.programs, program)) continue;
    for (const Options::Option& option : Options(arguments, output.valued).given) {
      if (listed(output.valued, option.name) && option.value.text != "-") add(option.value);
    }
  }
  if (program != "babelci") return;
  for (const Options::Option& option : Options(arguments, "--report --out --output -o").given) {
    if (option.name == "--report") add(tail_of(option.value, option.value.text.find('=') + 1));
    if (listed("--out --output -o", option.name)) add(option.value);
  }
}

void Writer::archiver(std::string_view program, Args arguments) {
  if (listed("gzip gunzip bzip2 bunzip2 xz unxz", program)) {
    const Options options(arguments, "-S");
    if (!options.has("-c -t -l --stdout --test --list")) add_each(options.operands);
  } else if (program == "unzip") {
    const Options options(arguments, "-d");
    if (const Arg* const folder = options.value("-d")) add(*folder);
  } else if (program == "tar" && !arguments.empty()) {
    std::vector<Arg> dashed(arguments.begin(), arguments.end());
    if (!is_option(dashed[0].text)) dashed[0].text.insert(0, "-");
    const Options options(dashed, "-f -C --file --directory");
    const Arg* const target = options.has("-x --extract")        ? options.value("-C --directory")
                              : options.has("-c -r -u --create") ? options.value("-f --file")
                                                                 : nullptr;
    if (target != nullptr && target->text != "-") add(*target);
  } else if (program == "rsync" || program == "scp") {
    const Options options(arguments, "-e -i -P? --exclude --include --filter --rsh --exclude-from");
    if (options.operands.size() < 2 || options.has("-n --dry-run")) return;
    const Arg& target = options.operands.back();
    if (target.text.find(':') != std::string::npos) return;
    if (options.has("--delete") && options.operands[0].text.ends_with('/')) {
      add(target, {.path = {}, .tree = !options.has("--exclude --filter --exclude-from")});
    }
    for (const Arg& source : Args(options.operands).first(options.operands.size() - 1)) {
      const bool into = !source.text.ends_with('/') && (is_folder(target) || is_folder(source));
      transfer({&source, 1}, target, into, Transfer::copy_tree);
    }
  }
}

void Writer::git(Args arguments, const std::optional<std::string>& input) {
  const Options global(arguments, git_valued_options, Options::Order::before_operands);
  if (global.operands.empty()) return;
  for (const Options::Option& option : global.given) {
    if (option.name == "-C") folder_ = folder_.entered(option.value);
  }
  const std::string& verb = global.operands[0].text;
  if (!listed("rm mv restore checkout apply clean", verb)) return;
  const Args rest = after_first(global.operands);
  Options options(rest, "-s -b -B -e --source --exclude --orphan");
  if (options.has("-n --dry-run --cached --check --stat")) return;
  if (verb == "rm") {
    for (Arg& path : options.operands) {
      if (path.glob.empty() && has_wildcard(path.text)) path.glob = path.text;  // git expands it.
    }
    add_each(options.operands, removal(options.has("-r")));
  } else if (verb == "mv") {
    transfer(rest, "", Transfer::move);
  } else if (verb == "restore") {
    if (!options.has("-S --staged") || options.has("-W --worktree")) add_each(options.operands);
  } else if (verb == "checkout") {
    const bool dashes =
        std::any_of(rest.begin(), rest.end(), [](const Arg& arg) { return arg.text == "--"; });
    if (!options.has("-b -B")) add_each(options.operands, {.path = {}, .only_if_present = !dashes});
  } else if (verb == "apply") {
    patch(input);
  } else {
    add_each(options.operands, removal(false));
    // With -x it also takes ignored files, which the journal is.
    const Arg* const spared = options.value("-e --exclude");
    const bool everywhere = options.operands.empty() || listed(". ./", options.operands[0].text);
    if (options.has("-x -X") && everywhere &&
        (spared == nullptr || spared->text.find(".babel") == std::string::npos)) {
      add({".babel/state"}, {.path = {}, .tree = true, .only_if_present = true});
    }
  }
}

bool Writer::cmdlet(std::string_view program, Args arguments) {
  if (program.find('-') == std::string_view::npos && program != "del") return false;
  const std::string name = text::ascii_lower(program);
  const bool writes = listed("set-content add-content clear-content out-file new-item", name);
  if (!writes && !listed("remove-item del move-item rename-item copy-item", name)) return false;
  std::vector<Arg> files;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string word = text::ascii_lower(arguments[i].text);
    if (listed("-value -encoding -itemtype -erroraction -inputobject", word)) ++i;
    if (!is_option(word)) files.push_back(arguments[i]);
  }
  if (writes) {
    if (!files.empty()) add(files[0]);
  } else if (name == "remove-item" || name == "del") {
    add_each(files, removal(true));
  } else {
    transfer(files, "", name == "copy-item" ? Transfer::copy_tree : Transfer::move);
  }
  return true;
}

}  // namespace babelci::shell
