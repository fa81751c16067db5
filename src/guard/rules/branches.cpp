#include "guard/rules/branches.hpp"

#include <algorithm>

#include "core/base/glob.hpp"
#include "guard/shell/git.hpp"

namespace babelci::guard {
namespace {

using Branch = shell::Workspace::Branch;

constexpr std::string_view push_valued = "-o --push-option --repo --receive-pack --exec";
/// Neither can be the name of a branch.
constexpr const char* every_branch = "*";
constexpr const char* head = "HEAD";

bool is_git(const shell::Step& step) {
  return !step.argv.empty() && shell::program_name(step.argv[0].text) == "git";
}

/// The branch that a ref or a refspec's destination names. "" for a tag, or an unknown one.
std::string branch_named(std::string_view ref) {
  if (ref.starts_with('+')) ref.remove_prefix(1);
  if (ref == ":") return every_branch;
  ref.remove_prefix(ref.rfind(':') + 1);
  for (const std::string_view prefix : {"refs/heads/", "heads/"}) {
    if (ref.starts_with(prefix)) ref.remove_prefix(prefix.size());
  }
  if (ref == "*" || ref == "refs/*") return every_branch;
  if (ref.starts_with("refs/") || ref.find('\0') != std::string_view::npos) return {};
  return ref == "@" ? head : std::string(ref);
}

/// The branches that a git command names as its objects. Empty when it acts on the current one.
std::optional<std::vector<std::string>> named_branches(const shell::GitCall& call) {
  const shell::Options options(call.rest, call.verb == "push" ? push_valued : "-x -s -X --onto");
  shell::Args refs = options.operands;
  if (call.verb == "push" || call.verb == "filter-branch") {
    const bool has_all = std::any_of(call.rest.begin(), call.rest.end(), [](const shell::Arg& arg) {
      return shell::listed("--all --branches --mirror", arg.text);
    });
    if (has_all) return {{every_branch}};
    refs = shell::after(refs, call.verb == "push" ? 1 : refs.size());
    if (refs.empty() && options.has("--tags")) return std::vector<std::string>();
  } else if (call.verb == "branch") {
    if (options.has("-r --remotes")) return std::vector<std::string>();
    const std::size_t count = options.has("-m -M --move") && refs.size() == 1 ? 0 : 1;
    if (!options.has("-d -D --delete")) refs = refs.first(std::min(count, refs.size()));
  } else if (call.verb == "update-ref") {
    refs = refs.first(std::min<std::size_t>(1, refs.size()));
  } else {
    refs = shell::after(refs, call.verb == "rebase" ? 1 : refs.size());
  }
  if (refs.empty()) return std::nullopt;
  std::vector<std::string> names;
  for (const shell::Arg& ref : refs) names.push_back(branch_named(ref.text));
  return names;
}

}  // namespace

std::vector<shell::Step> separate_refspecs(const shell::Step& step) {
  constexpr std::size_t most_words = 64;
  if (!is_git(step) || step.argv.size() > most_words) return {};
  const shell::GitCall call(shell::after(step.argv, 1));
  const shell::Options options(call.rest, push_valued);
  if (call.verb != "push" || options.operands.size() < 3) return {};
  const shell::Args refspecs = shell::after(options.operands, 1);
  std::vector<shell::Step> pushes(refspecs.size(), step);
  for (std::size_t i = 0; i < pushes.size(); ++i) {
    std::vector<shell::Arg>& argv = pushes[i].argv;
    // From the end, since the remote may be spelt like a refspec.
    for (std::size_t other = refspecs.size(); other-- > 0;) {
      const auto same = std::find_if(argv.rbegin(), argv.rend(), [&](const shell::Arg& arg) {
        return arg.text == refspecs[other].text;
      });
      if (other != i && same != argv.rend()) argv.erase(std::next(same).base());
    }
  }
  return pushes;
}

bool acts_on_branch(const std::vector<std::string>& globs, const shell::Step& step,
                    const std::string& file, Purpose purpose, const shell::Surroundings& around) {
  const shell::Workspace& facts = around.facts();
  const std::string folder =
      file.empty() ? shell::acting_folder(step.argv, step.folder) : facts.top(file);
  const shell::GitCall call(is_git(step) && file.empty() ? shell::after(step.argv, 1)
                                                         : shell::Args());
  const std::optional<std::vector<std::string>> named = named_branches(call);
  const auto fits = [&](std::string name) {
    if (name == every_branch) return purpose == Purpose::restrict;
    if (name == head) {
      const Branch which = call.verb == "push" && !named ? Branch::pushed : Branch::current;
      name = step.branch ? *step.branch : facts.branch(folder, which);
    }
    if (name.empty()) return false;
    return std::any_of(globs.begin(), globs.end(),
                       [&](const std::string& glob) { return glob::matches(glob, name); }) ||
           (std::find(globs.begin(), globs.end(), default_branch) != globs.end() &&
            name == facts.branch(folder, Branch::remote_default));
  };
  if (!named) return fits(head);
  if (purpose == Purpose::restrict) return std::any_of(named->begin(), named->end(), fits);
  return !named->empty() && std::all_of(named->begin(), named->end(), fits);
}

}  // namespace babelci::guard
