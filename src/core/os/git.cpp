#include "core/os/git.hpp"

#include "core/base/try.hpp"
#include "core/os/checkout.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"

namespace babelci::os {
namespace {

constexpr std::string_view fetch_cure =
    "In a partial clone, run `git fetch --refetch --no-filter`, or in GitHub Actions give the "
    "checkout no `filter`. Otherwise, run `git fsck`.";

/// What to do about the trouble that git reports, where that is known.
std::string cure_for(std::string_view said) {
  for (const std::string_view line : text::split(said, '\n')) {
    if (text::trim(line).starts_with("git config --global --add safe.directory"))
      return text::format("If you trust it, run `{}`.", text::trim(line));
  }
  for (const std::string_view sign :
       {"promisor", "lazy fetch", "unable to read", "bad object", "not a tree"}) {
    if (said.find(sign) != std::string_view::npos) return std::string(fetch_cure);
  }
  return {};
}

/// In a clone of one branch, as CI makes them, a plain fetch gives no other branch a name.
std::string cure_for_unknown(const std::string& base) {
  constexpr std::string_view remote = "origin/";
  if (!base.starts_with(remote))
    return "Fetch it, or name another with --base, such as origin/main.";
  return text::format("Fetch it with `git fetch origin {}`, or name another with --base.",
                      text::shell_word(base.substr(remote.size()) + ":refs/remotes/" + base));
}

std::string_view first_line(std::string_view message) {
  message = text::trim(message);
  return message.substr(0, message.find('\n'));
}

/// In a linked worktree, git gives its hooks GIT_DIR alone. With that, git takes whichever folder
/// it starts in for the top.
void name_the_top(Launch& launch) {
  const std::optional<std::string> named = environment("GIT_DIR");
  if (!named || environment("GIT_WORK_TREE")) return;
  const std::optional<Checkout> checkout = find_checkout(resolve(launch.folder));
  if (!checkout || real_path(*named) != checkout->git_folder) return;
  launch.environment.emplace_back("GIT_DIR", checkout->git_folder);
  launch.environment.emplace_back("GIT_WORK_TREE", checkout->top);
}

}  // namespace

Error missing_object_error(const std::string& what) {
  return {text::format("this clone lacks {}, so it cannot be checked", what),
          std::string(fetch_cure)};
}

Error shallow_clone_error() {
  return {"this is a shallow clone, so part of the history cannot be checked",
          "Run `git fetch --unshallow`. In GitHub Actions, give the checkout `fetch-depth: 0`."};
}

Launch Git::launch(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "git");
  // A partial clone would otherwise fetch what it lacks, and babelci stays offline.
  Launch launch{
      .argv = std::move(arguments),
      .folder = folder_,
      .environment = {
          {"GIT_NO_LAZY_FETCH", "1"}, {"GIT_ALLOW_PROTOCOL", "none"}, {"GIT_OPTIONAL_LOCKS", "0"}}};
  // Editors set these, and git's hooks inherit them. Our patterns would then match other files.
  for (const char* const name : {"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS",
                                 "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"})
    launch.environment.emplace_back(name, "0");
  name_the_top(launch);
  return launch;
}

Result<Git> Git::open(const std::string& folder) {
  Git git(folder);
  const Finished answer = TRY(os::run(git.launch({"rev-parse", "--is-shallow-repository"})));
  if (!answer.ending.succeeded()) {
    const std::string cure = cure_for(answer.err);
    return Error{text::format("this needs a git repository (git says: {})", first_line(answer.err)),
                 cure.empty()
                     ? "Run it inside a clone, or start one with `git init` and a first commit."
                     : cure};
  }
  git.shallow_ = answer.out.starts_with("true");
  return git;
}

Result<std::string> Git::run(std::vector<std::string> arguments, std::string_view input) const {
  const std::string verb = arguments.at(0);
  Finished finished = TRY(os::run(launch(std::move(arguments)), input));
  if (finished.ending.succeeded()) return std::move(finished.out);
  if (finished.ending.kind == Ending::Kind::output_too_long) {
    return Error{text::format("git {} printed more than the limit of 256 MiB", verb)};
  }
  return Error{text::format("git {} failed: {}", verb, first_line(finished.err)),
               cure_for(finished.err)};
}

Result<std::vector<std::string>> Git::list(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin() + 1, "-z");
  const std::string out = TRY(run(std::move(arguments)));
  std::vector<std::string> entries;
  for (const std::string_view entry : text::split(out, '\0')) {
    if (!entry.empty()) entries.emplace_back(entry);
  }
  return entries;
}

std::optional<std::string> Git::ask(std::vector<std::string> arguments) const {
  const Result<std::string> answer = run(std::move(arguments));
  if (!answer) return std::nullopt;
  return std::string(text::trim(*answer));
}

std::optional<std::string> Git::commit(const std::string& revision) const {
  return ask({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
}

bool Git::is_ancestor(const std::string& earlier, const std::string& later) const {
  return ask({"merge-base", "--is-ancestor", earlier, later}).has_value();
}

Result<std::string> Git::merge_base(const std::string& base) const {
  const std::optional<std::string> tip = commit(base);
  const auto found = tip ? ask({"merge-base", *tip, "HEAD"}) : std::nullopt;
  if (found) return *found;
  if (shallow_) return shallow_clone_error();
  if (!tip) {
    return Error{text::format("git knows no commit named '{}'", base), cure_for_unknown(base)};
  }
  return Error{text::format("HEAD and '{}' share no history", base),
               "Name the branch that this one started from, with --base."};
}

}  // namespace babelci::os
