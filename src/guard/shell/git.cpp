// What git's commands read and write.

#include "guard/shell/git.hpp"

#include <algorithm>

#include "guard/shell/effects.hpp"
#include "guard/shell/search.hpp"

namespace babelci::shell {
namespace {

/// A pathspec without its magic, as in `:/src`, `:!docs` and `:(glob)**/*.c`.
struct Pathspec {
  explicit Pathspec(std::string_view spec) {
    std::string_view magic;
    if (spec.starts_with(":(")) {
      magic = spec.substr(0, spec.find(')') + 1);
    } else if (spec.starts_with(':')) {
      magic = spec.substr(0, spec.find_first_not_of(":/!^"));
    }
    const auto has = [&](std::string_view part) { return magic.find(part) != std::string::npos; };
    excludes = has("!") || has("^") || has("exclude");
    from_top = has("/") || has("top");
    on = has("glob") ? Selection::Test::On::segments : Selection::Test::On::path;
    path = spec.substr(magic.size());
    if (path == "." || path.starts_with("./")) path.erase(0, 2);
  }

  std::string path;
  bool excludes;
  bool from_top;
  Selection::Test::On on;
};

bool names_head(const Arg* source) { return source == nullptr || listed("HEAD @", source->text); }

}  // namespace

GitCall::GitCall(Args arguments) {
  Options global(arguments, git_valued_options, in_front);
  folders = global.values("-C");
  if (global.operands.empty()) return;
  verb = std::move(global.operands[0].text);
  rest.assign(std::make_move_iterator(global.operands.begin() + 1),
              std::make_move_iterator(global.operands.end()));
}

std::string GitCall::folder_from(const std::string& folder) const {
  Folder reached{folder};
  for (const Arg& next : folders) reached = reached.entered(next);
  return reached.path;
}

std::string acting_folder(Args argv, const std::string& folder) {
  if (argv.empty() || program_name(argv[0].text) != "git") return folder;
  return GitCall(after(argv, 1)).folder_from(folder);
}

std::vector<Arg> files_in_pathspecs(Args pathspecs, Selection::Among among,
                                    const std::string& top) {
  constexpr std::size_t most_exclusions = 32;
  std::vector<Pathspec> excluded;
  std::vector<Arg> included;
  for (const Arg& spec : pathspecs) {
    if (!Pathspec(spec.text).excludes) {
      included.push_back(spec);
    } else if (excluded.size() < most_exclusions) {
      excluded.emplace_back(spec.text);
    }
  }
  if (included.empty() && !excluded.empty()) included.push_back({"."});
  for (Arg& file : included) {
    if (file.computed() || file.selection) continue;
    const Pathspec spec(file.text);
    const std::string path = beneath(spec.from_top ? top : ".", spec.path);
    Selection selection = has_wildcard(path) ? selection_of(path, spec.on) : Selection{path};
    selection.among = among;
    selection.sweeps = true;
    for (const Pathspec& other : excluded) {
      const std::string glob = beneath(other.from_top || spec.from_top ? top : ".", other.path);
      selection.demand({.glob = glob, .on = other.on, .negated = true});
      selection.demand({.glob = beneath(glob, "**"), .on = other.on, .negated = true});
    }
    file = selected(std::move(selection));
  }
  return included;
}

void Effects::add_pathspecs(Args pathspecs, const Access& how) {
  for (const Arg& spec : pathspecs) {
    // The shell expands a glob before git sees it.
    if (!spec.glob.empty()) add(spec, how);
  }
  for (Arg& file : files_in_pathspecs(pathspecs, Selection::Among::committed, surroundings_.root)) {
    if (file.selection && file.selection->sweeps && !is_folder(file)) {
      if (!file.selection->picks({}, false)) continue;
      file.selection = nullptr;
    }
    add(file, how);
  }
}

void Effects::git_checkout(Args arguments) {
  const Options options(arguments, "-b -B --orphan --conflict");
  if (options.has("-b -B --orphan")) return;
  const std::optional<Args> named = after_dashes(arguments);
  const Args operands = options.operands;
  if (operands.empty()) return;
  const bool has_source = named ? operands.size() > named->size() : !may_be_path(operands[0]);
  const Use use = names_head(has_source ? operands.data() : nullptr) ? Use::restores : Use::writes;
  add_pathspecs(after(operands, has_source ? 1 : 0), {.use = use});
}

bool Effects::may_be_path(const Arg& word) const {
  if (has_wildcard(word.text) || word.text.starts_with(":/")) return true;
  const std::vector<Access> named = paths(word, {});
  return !named.empty() && disk_.kind(named[0].path) != Disk::Kind::absent;
}

void Effects::git_clean(const Options& options) {
  add_each(options.operands, removal(false));
  // With -x it also takes the ignored files of `.babel/state`. Only its databases cannot be made
  // again.
  const Arg* const spared = options.value("-e --exclude");
  const bool everywhere =
      options.operands.empty() || listed(". ./ .babel .babel/", options.operands[0].text);
  if (options.has("-x -X") && everywhere &&
      (spared == nullptr || spared->text.find(".babel") == std::string::npos)) {
    for (const char* const file : {".babel/state/journal.db", ".babel/state/runs.db"})
      add({file}, {.use = Use::removes, .only_if_present = true});
  }
}

void Effects::git_reads(const GitCall& call) {
  const Options options(call.rest, "-n -S -G -L -U? --format --since --until --author --grep");
  const bool has_patch = call.verb != "log" || options.has("-p -u --patch");
  if (!has_patch || options.has("-s -e -t --stat --numstat --shortstat --name-only --name-status "
                                "--quiet --no-patch --check")) {
    return;
  }
  for (const Arg& operand : options.operands) {
    const std::size_t colon = operand.text.find(':');
    if (colon == std::string::npos) {
      Arg file = operand;
      if (!options.has("--no-index")) {
        file.selection =
            selected({.start = file.text, .among = Selection::Among::committed}).selection;
      }
      if (!is_folder(file)) add(file, {.use = Use::shows});
    } else if (const Arg file = tail_of(operand, colon + 1); file.text.starts_with("./")) {
      add(file, {.use = Use::shows});
    } else if (inside(surroundings_.root, folder_.path)) {
      add({beneath(surroundings_.root, file.text)}, {.use = Use::shows});
    }
  }
}

void Effects::git(Args arguments) {
  const GitCall call(arguments);
  folder_.path = call.folder_from(folder_.path);
  if (listed("show diff log blame cat-file", call.verb)) return git_reads(call);
  if (call.verb == "grep") return search("git", arguments);
  if (!listed("rm mv restore checkout apply clean", call.verb)) return;
  const Options options(call.rest, "-s -b -B -e --source --exclude --orphan");
  if (options.has("-n --dry-run --cached --check --stat")) return;
  if (call.verb == "rm") {
    for (const Arg& spec : options.operands) {
      if (!has_wildcard(spec.text) && !spec.text.starts_with(':')) {
        add(spec, removal(options.has("-r")));
      } else {
        add_pathspecs({&spec, 1}, removal(false));
      }
    }
  } else if (call.verb == "mv") {
    transfer(call.rest, "", Transfer::move);
  } else if (call.verb == "restore") {
    if (options.has("-S --staged") && !options.has("-W --worktree")) return;
    add_pathspecs(options.operands,
                  {.use = names_head(options.value("-s --source")) ? Use::restores : Use::writes});
  } else if (call.verb == "checkout") {
    git_checkout(call.rest);
  } else if (call.verb == "apply") {
    if (!options.has("--numstat --summary")) patch(options.operands);
  } else {
    git_clean(options);
  }
}

}  // namespace babelci::shell
