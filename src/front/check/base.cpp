#include "front/check/base.hpp"

#include "core/base/try.hpp"
#include "core/command/input.hpp"
#include "core/json/lenient.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

Result<std::string> usual_base(const os::Git& git) {
  if (const auto target = os::environment("GITHUB_BASE_REF")) return "origin/" + *target;
  for (const char* const name : {"origin/HEAD", "origin/main", "main", "origin/master", "master"}) {
    if (git.commit(name)) return std::string(name);
  }
  return Error{"there is no main or master branch to compare with",
               "Name the branch that this one will merge into, with --base."};
}

struct Wanted {
  std::string name;
  bool is_exact = false;
  bool must_differ = false;  ///< From HEAD.
  bool is_usual = false;     ///< Nothing named it, but it is the default branch.
};

/// What a GitHub event compares with. A branch's first push has none, and says so with zeros.
std::optional<Wanted> base_of_event(const os::Git& git, const json::Value& event) {
  if (const json::Value& queued = event["merge_group"]["base_sha"]; !queued.is_null())
    return Wanted{json::text_of(queued), false, true};
  if (const json::Value& target = event["pull_request"]["base"]; !target.is_null()) {
    // The branch may have moved on since the event, and the checkout has merged it as it is now.
    const std::string branch = "origin/" + json::text_of(target["ref"]);
    return Wanted{git.commit(branch) ? branch : json::text_of(target["sha"]), false, true};
  }
  const std::string before = json::text_of(event["before"]);
  if (before.find_first_not_of('0') != std::string::npos) return Wanted{before, true, true};
  // GitHub's checkout has no origin/HEAD to name the default branch.
  const std::string usual = "origin/" + json::text_of(event["repository"]["default_branch"]);
  if (!git.commit(usual)) return std::nullopt;
  return Wanted{.name = usual, .is_usual = true};
}

Result<std::optional<Wanted>> named_base(const os::Git& git, const Arguments& arguments) {
  if (arguments.has("--base"))
    return std::optional(Wanted{arguments["--base"], arguments.has("--exact")});
  if (arguments.has("--exact"))
    return Error{"--exact needs --base", "Name the commit to compare with."};
  if (!arguments.has("--event")) return std::optional<Wanted>();
  return base_of_event(git, TRY(TRY(load_file(arguments["--event"])).parse()));
}

}  // namespace

Result<Base> choose_base(const os::Git& git, const Arguments& arguments) {
  const std::optional<Wanted> named = TRY(named_base(git, arguments));
  Base base{.head = git.commit("HEAD"), .was_named = named && !named->is_usual};
  if (!base.head && (!named || named->name == "HEAD")) return base;

  const Wanted wanted = named ? *named : Wanted{TRY(usual_base(git))};
  base.name = wanted.name;
  base.commit = wanted.is_exact ? git.commit(wanted.name) : TRY(git.merge_base(wanted.name));
  if (!base.commit) {
    return Error{
        text::format("this clone has no commit '{}' to compare with, as happens after a force push",
                     wanted.name),
        text::format("Run `git fetch origin {}`, or name another with --base.",
                     text::shell_word(wanted.name))};
  }
  if (wanted.must_differ && base.commit == base.head) {
    return Error{"the checkout is the event's own base, so nothing of the change would be checked",
                 "Check out the change. Under pull_request_target, give the checkout `ref: ${{ "
                 "github.event.pull_request.head.sha }}`."};
  }
  return base;
}

}  // namespace babelci::app
