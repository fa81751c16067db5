// Which arguments the usual programs write to.

#include <algorithm>

#include "guard/shell/effects.hpp"
#include "guard/shell/patch.hpp"
#include "guard/shell/search.hpp"

namespace babelci::shell {
namespace {

struct Simple {
  std::string_view programs;
  std::string_view valued;
};

/// These write each operand.
constexpr Simple writers[] = {{"touch", "-d -r -t --date --reference"},
                              {"truncate", "-s -r --size --reference"},
                              {"shred", "-n -s --iterations --size"},
                              {"dos2unix unix2dos mkfifo", ""}};

/// These write the value of an option.
constexpr Simple outputs[] = {{"curl", "-o --output"},
                              {"wget", "-O -P --output-document --directory-prefix"},
                              {"sort shuf iconv pandoc", "-o --output"},
                              {"cc c++ gcc g++ clang clang++", "-o"}};

/// The folders without what `--exclude` leaves out. A list that is kept elsewhere could leave out
/// anything, so only the folder itself counts then.
std::vector<Arg> without_excluded(Args folders, const Options& options) {
  std::vector<Arg> kept(folders.begin(), folders.end());
  const std::vector<Arg> names = options.values("-x --exclude");
  const bool unknown = options.has("-X --filter --exclude-from --include --exclude-vcs-ignores") ||
                       names.size() * kept.size() > most_pairs;
  if (names.empty() && !unknown) return kept;
  for (Arg& folder : kept) {
    Selection selection{folder.text};
    if (unknown) selection.skip("*");
    for (const Arg& name : unknown ? Args() : names) {
      selection.skip(std::string(base_name(name.text)));
    }
    folder.selection = selected(std::move(selection)).selection;
  }
  return kept;
}

}  // namespace

bool Effects::file_command(std::string_view program, Args arguments) {
  constexpr std::string_view with_target = "-t -S --target-directory --suffix";
  if (const Simple* const writer = row_for(writers, program)) {
    add_each(Options(arguments, writer->valued).operands);
  } else if (listed("tee sponge", program)) {
    const Options options(arguments, "");
    using Replaces = Change::Replaces;
    const Replaces replaces = options.has("-a --append") ? Replaces::lines : Replaces::everything;
    const Feed unknown;
    add_each(options.operands,
             {.changes = one_change((input_ != nullptr ? *input_ : unknown).as_change(replaces))});
  } else if (listed("rm unlink rmdir rimraf trash trash-put", program)) {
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
      const std::vector<Access> named = paths(folder, {});
      if (named.empty() || disk_.kind(named[0].path) != Disk::Kind::folder) add(folder);
    }
  } else if (program == "ditto") {
    transfer(arguments, "--arch --bom", Transfer::copy);
  } else if (program == "install") {
    transfer(arguments, "-t -S -m -o -g --target-directory --mode --owner --group", Transfer::copy);
  } else if (listed("chmod chown chgrp chflags", program)) {
    const Options options(arguments, "");
    const Args files = after(options.operands, options.has("-x -w -r --reference") ? 0 : 1);
    if (options.has("-R --recursive")) {
      add_below(files);
    } else {
      add_each(files);
    }
  } else if (program == "dd") {
    for (const Arg& arg : arguments) {
      if (arg.text.starts_with("of=")) add(tail_of(arg, 3));
      if (arg.text.starts_with("if=")) add(tail_of(arg, 3), {.use = Use::copies});
    }
  } else {
    return false;
  }
  return true;
}

void Effects::output_option(std::string_view program, Args arguments) {
  if (const Simple* const output = row_for(outputs, program)) {
    for (const Arg& file : Options(arguments, output->valued).values(output->valued)) {
      if (file.text != "-") add(file);
    }
  }
  if (program != "babelci") return;
  for (const Options::Option& option : Options(arguments, "--report --out --output -o").given) {
    if (option.name == "--report") add(tail_of(option.value, option.value.text.find('=') + 1));
    if (listed("--out --output -o", option.name)) add(option.value);
  }
}

void Effects::archiver(std::string_view program, Args arguments) {
  if (listed("gzip gunzip bzip2 bunzip2 xz unxz", program)) {
    const Options options(arguments, "-S");
    if (options.has("-t -l --test --list")) return;
    if (options.has("-c --stdout")) return add_each(options.operands, {.use = Use::shows});
    if (options.has("-r --recursive")) return add_below(options.operands);
    add_each(options.operands);
  } else if (program == "unzip") {
    add_each(Options(arguments, "-d").values("-d"));
  } else if (program == "zip") {
    const Options options(arguments, "-x -P --exclude");
    if (options.operands.empty()) return;
    add(options.operands[0]);
    // `-x` takes all the words that follow it, so no operand is sure to be packed.
    if (options.has("-x --exclude")) return;
    const Args packed = after(options.operands, 1);
    add_each(packed, {.tree = options.has("-r"), .use = Use::copies});
    if (options.has("-m --move")) add_each(packed, removal(options.has("-r")));
  } else if (program == "tar" && !arguments.empty()) {
    tar(arguments);
  } else if (program == "rsync" || program == "scp") {
    remote_copy(arguments);
  }
}

void Effects::tar(Args arguments) {
  std::vector<Arg> dashed(arguments.begin(), arguments.end());
  if (!is_option(dashed[0].text)) dashed[0].text.insert(0, "-");
  const Options options(dashed, "-f -C -T -X --file --directory --exclude --exclude-from");
  const Arg* const folder = options.value("-C --directory");
  if (options.has("-x --extract")) {
    if (options.has("-O --to-stdout")) return;
    if (folder != nullptr) add(*folder);
    if (folder != nullptr) folder_ = folder_.entered(*folder);
    add_each(options.operands);
  } else if (options.has("-c -r -u --create")) {
    const Arg* const archive = options.value("-f --file");
    if (archive != nullptr && archive->text != "-") add(*archive);
    if (folder != nullptr) folder_ = folder_.entered(*folder);
    add_each(without_excluded(options.operands, options), {.tree = true, .use = Use::copies});
    if (options.has("--remove-files")) add_each(options.operands, removal(true));
  }
}

void Effects::remote_copy(Args arguments) {
  const Options options(arguments, "-e -i -P? --exclude --include --filter --rsh --exclude-from");
  if (options.operands.size() < 2 || options.has("-n --dry-run")) return;
  const Arg& target = options.operands.back();
  const Args sources = Args(options.operands).first(options.operands.size() - 1);
  if (options.has("--remove-source-files")) add_each(sources, removal(true));
  if (target.text.find(':') == std::string::npos) {
    const bool deletes =
        std::any_of(options.given.begin(), options.given.end(), [](const Options::Option& option) {
          return option.name == "--del" || option.name.starts_with("--delete");
        });
    const std::size_t reads = step_.reads.size();
    for (const Arg& source : sources) {
      const bool into = !source.text.ends_with('/') && (is_folder(target) || is_folder(source));
      transfer({&source, 1}, target, into, Transfer::copy_tree);
      if (!deletes || (into && !is_folder(source))) continue;
      add(into ? Arg{beneath(target.text, base_name(source.text))} : target,
          {.tree = !options.has("--exclude --filter --exclude-from")});
    }
    step_.reads.resize(reads);
  }
  add_each(without_excluded(sources, options), {.tree = true, .use = Use::copies});
}

}  // namespace babelci::shell
