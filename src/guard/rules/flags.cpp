#include "guard/rules/flags.hpp"

#include <algorithm>

#include "core/base/glob.hpp"
#include "core/text/text.hpp"
#include "guard/rules/spellings.hpp"
#include "guard/shell/options.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::guard {

/// The options of a program, or of some of its subcommands.
struct KnownOptions {
  std::string_view programs;
  std::string_view verbs;  ///< Empty for all.
  /// The names of one option have commas between them. `-df>-D` says that two make a third.
  std::string_view names;
  std::string_view valued{};  ///< As `shell::Options` takes them.
  std::string_view rehearsals = "--help --dry-run";
};

namespace {

using shell::listed;

constexpr KnownOptions known_options[] = {
    {"git", "commit",
     "-n,--no-verify -a,--all -m,--message -s,--signoff -p,--patch -S,--gpg-sign --amend "
     "--allow-empty --allow-empty-message --no-edit --no-gpg-sign --no-verbose --fixup --dry-run",
     "-m -F -C -c -t -u? -S? --message --file --author --trailer"},
    {"git", "push",
     "-f,--force -d,--delete -n,--dry-run -u,--set-upstream --all,--branches --force-with-lease "
     "--force-if-includes --mirror --no-verify --no-verbose --tags --follow-tags --prune",
     "-o --push-option"},
    {"git", "reset", "--hard --soft --mixed --merge --keep"},
    {"git", "add stage", "-A,--all -f,--force -u,--update -p,--patch -n,--dry-run"},
    {"git", "clean rm mv", "-f,--force -n,--dry-run -i,--interactive --cached", "-e --exclude"},
    {"git", "branch",
     "-d,--delete -f,--force -m,--move -r,--remotes -a,--all --merged --no-merged -df>-D -mf>-M"},
    {"git", "tag", "-d,--delete -f,--force -a,--annotate -l,--list", "-m -F -u --message"},
    {"git", "checkout", "-f,--force -p,--patch --ours --theirs --orphan --detach", "-b -B"},
    {"git", "switch", "-f,--force,--discard-changes -c,--create -C,--force-create", "-c -C"},
    {"git", "restore", "-S,--staged -W,--worktree -s,--source -p,--patch", "-s --source"},
    {"git", "merge pull",
     "--no-verify --no-verify-signatures --no-ff --ff --ff-only --squash --abort -r,--rebase",
     "-m -s -X -F -S? --message"},
    {"git", "rebase", "-i,--interactive -x,--exec --no-verify --abort --skip", "-x -s -X -S?"},
    {"git", "am", "-n,--no-verify --abort --skip"},
    {"git", "stash", "-u,--include-untracked -a,--all -k,--keep-index", "-m --message"},
    {"git", "worktree checkout-index submodule", "-f,--force", "-b -B"},
    {"rm", "", "-r,-R,--recursive -f,--force"},
    {"chmod chown chgrp", "", "-R,--recursive"},
    {"sed", "", "-i,--in-place", "-e -f -i?"},
    {"make", "", "-n,--dry-run,--just-print,--recon -B,--always-make",
     "-C -f -I -o -W -j? -l? -O?"},
    {"ninja rake", "", "-n,--dry-run", "-C -f -j -k -t"},
    {"gradle gradlew", "", "-m,--dry-run", "-x -p -b -D -P"},
    {"rsync", "", "-n,--dry-run", "-e -f"},
    {"terraform tofu go", "", "", "", "--help -help"},
    // What follows belongs to a script or to another machine, which may not heed it.
    {"npm", "run run-script test t start", "", "", ""},
    {"docker podman kubectl", "run exec", "", "", ""},
    {"ssh", "", "", "", ""},
    {"npm pnpm yarn bun", "", "-g,--global -f,--force -D,--save-dev,--dev"},
    {"pip", "", "-U,--upgrade -e,--editable -r,--requirement", "-e -r -c -i -t"},
    {"cargo", "", "-r,--release -p,--package -n,--dry-run", "-p -j -F -Z"},
    {"docker podman", "compose volume", "-v,--volumes", "-f -p"},
    {"docker-compose", "", "-v,--volumes", "-f -p"},
    {"docker podman", "", "-f,--force -a,--all"}};

/// Programs whose long options have one dash, so that `-name` is not four flags.
constexpr std::string_view without_clusters =
    "find java javac go terraform tofu gcc g++ cc c++ clang clang++ openssl ffmpeg xcodebuild mvn";

bool asks_for_version(std::string_view program, std::string_view word) {
  return word == "--version" ||
         (word == "-v" && listed("npm npx pnpm yarn bun node docker terraform ruby", program)) ||
         (word == "-V" && listed("python pip uv poetry cargo", program));
}

/// The place of the first operand, which is the subcommand.
std::size_t verb_place(std::string_view program, shell::Args arguments) {
  std::size_t i = 0;
  while (i < arguments.size() && shell::is_option(arguments[i].text)) {
    i += listed(grammar_of(program).valued, arguments[i].text) ? 2 : 1;
  }
  return std::min(i, arguments.size());
}

const KnownOptions* options_of(std::string_view program, std::string_view verb) {
  for (const KnownOptions& row : known_options) {
    if (listed(row.programs, program) && (row.verbs.empty() || listed(row.verbs, verb)))
      return &row;
  }
  return nullptr;
}

/// git takes any start of a long option that only one option has.
std::string_view spelt_out(std::string_view start, std::string_view names) {
  std::string_view found;
  for (std::size_t at = names.find(start); at != std::string_view::npos;
       at = names.find(start, at + 1)) {
    const std::string_view name = names.substr(at, names.find_first_of(" ,", at) - at);
    if (name == start || !found.empty()) return start;
    found = name;
  }
  return found.empty() ? start : found;
}

}  // namespace

Flags::Flags(std::string_view program, shell::Args arguments)
    : has_prose_(listed("git gh glab hg svn jj", program)),
      has_clusters_(!listed(without_clusters, program)) {
  const std::size_t place = verb_place(program, arguments);
  const std::string_view verb =
      place < arguments.size() ? arguments[place].text : std::string_view();
  const KnownOptions* const known = options_of(program, verb);
  std::optional<std::size_t> own_options;
  for (std::size_t i = 0; i < arguments.size();) {
    // git's own options, such as `-c`, are not those of its subcommand.
    if (program == "git" && known != nullptr && i == place) letters_.clear();
    if (arguments[i].text == "--" && !own_options) own_options = long_options_.size();
    i += take(arguments.subspan(i), known);
  }
  long_options_.resize(own_options.value_or(long_options_.size()));
  if (program == "git" && known != nullptr) {
    for (std::string_view& name : long_options_)
      words_.push_back(name = spelt_out(name, known->names));
  }
  if (program == "git" && verb == "push") {
    for (const shell::Arg& arg : arguments.subspan(place)) {
      if (arg.text.starts_with('+')) add_option("--force");
      if (arg.text.starts_with(':') && arg.text.size() > 1) add_option("--delete");
    }
  }
  if (known != nullptr) add_other_names(*known);

  const std::string_view rehearsals =
      known != nullptr ? known->rehearsals : KnownOptions{}.rehearsals;
  for (const std::string_view name : long_options_) {
    if (listed(rehearsals, name)) rehearsal_ = name;
  }
  if (has("--dry-run=none") || has("--dry-run=false") || has("--no-dry-run")) rehearsal_ = {};
  if (arguments.size() == 1 && asks_for_version(program, arguments[0].text))
    rehearsal_ = arguments[0].text;
  if (program == "git" && arguments.size() == place + 2 && arguments.back().text == "-h")
    rehearsal_ = "-h";
}

/// Takes the first argument, and gives the number of words that it uses up.
std::size_t Flags::take(shell::Args rest, const KnownOptions* known) {
  const std::string_view word = rest[0].text;
  words_.push_back(word);
  if (!shell::is_option(word) || word == "--") return 1;
  bool takes_text = false;
  if (word[1] == '-' || !has_clusters_) {
    long_options_.push_back(word.substr(0, word.find('=')));
    takes_text = (has_prose_ && listed("--message --title --body --grep --notes", word)) ||
                 (known != nullptr && listed(known->valued, word));
  } else if (word.find(' ') == std::string_view::npos) {
    const std::string_view cluster = cluster_of(word.substr(1), known);
    letters_ += cluster;
    takes_text = cluster.size() + 1 == word.size() &&
                 (known != nullptr ? listed(known->valued, std::string{'-', word.back()})
                                   : has_prose_ && word.back() == 'm');
  }
  if (!takes_text || rest.size() == 1) return 1;
  // A message is prose, whatever it starts with.
  const bool is_prose = has_prose_ && rest[1].text.find(' ') != std::string::npos;
  return is_prose || (known != nullptr && shell::is_option(rest[1].text)) ? 2 : 1;
}

/// The letters up to one that takes the rest as its value.
std::string_view Flags::cluster_of(std::string_view letters, const KnownOptions* known) const {
  const std::string_view valued = known != nullptr ? known->valued : has_prose_ ? "-m -o -S" : "";
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const char c = letters[i];
    if (listed(valued, std::string{'-', c}) || listed(valued, std::string{'-', c, '?'})) {
      return letters.substr(0, i + 1);
    }
    if (c == '_' || (shell::name_length({&c, 1}) == 0 && (c < '0' || c > '9'))) {
      return letters.substr(0, std::min<std::size_t>(i, 1));
    }
  }
  return letters;
}

bool Flags::has_option(std::string_view name) const {
  if (name[1] != '-') return name.substr(1).find_first_not_of(letters_) == std::string_view::npos;
  return std::find(long_options_.begin(), long_options_.end(), name) != long_options_.end();
}

void Flags::add_option(std::string_view name) {
  words_.push_back(name);
  if (name[1] == '-') {
    long_options_.push_back(name);
  } else {
    letters_ += name[1];
  }
}

void Flags::add_other_names(const KnownOptions& known) {
  if (known.names.empty()) return;
  for (const std::string_view option : text::split(known.names, ' ')) {
    if (const std::size_t arrow = option.find('>'); arrow != std::string_view::npos) {
      if (has_option(option.substr(0, arrow))) add_option(option.substr(arrow + 1));
      continue;
    }
    const Words names = text::split(option, ',');
    if (std::any_of(names.begin(), names.end(), [&](auto name) { return has_option(name); })) {
      for (const std::string_view name : names) add_option(name);
    }
  }
}

bool Flags::has(std::string_view pattern) const {
  const std::string_view wanted = pattern.substr(1);
  const bool is_cluster = pattern[0] == '-' && !wanted.empty() && wanted.size() <= 3 &&
                          wanted[0] != '-' && !shell::has_wildcard(wanted);
  if (is_cluster && has_option(pattern)) return true;
  return std::any_of(words_.begin(), words_.end(), [&](std::string_view word) {
    return glob::matches(pattern, word) ||
           (word.starts_with("--") && word.substr(0, word.find('=')) == pattern);
  });
}

}  // namespace babelci::guard
