#include "guard/notes/acts.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/rules/spellings.hpp"

namespace babelci::notes {
namespace {

struct ActRow {
  std::string_view topic;
  std::string_view verbs;     ///< Phrases.
  std::string_view nouns;     ///< Phrases that count only after "no".
  std::string_view commands;  ///< Divided by `|`.
  std::string_view any_arg{};
  bool is_universal = false;
};

// clang-format off
constexpr ActRow command_acts[] = {
    {"commit",
     "git? commit/committing/auto-commit|commit/committing the/your/my/any/these? code/changes/work|commit it/this/that yet|"
     "make/making/create/creating/do/perform a/any/new/git* commit/commits",
     "git/direct/automatic? commits", "git commit"},
    {"work", "work/working/develop/developing", "", "git commit"},
    {"push",
     "git? push/pushing/auto-push|push/pushing the/your/my/any/these? code/changes/work/commits|push it/this/that yet",
     "git/direct? pushes", "git push"},
    {"pull", "git? pull/pulling", "", "git pull"},
    {"force",
     "do/use/using/perform? a/git? force-push/force-pushing/force-pushes|"
     "do/use/using/perform? a/git? force push/pushing/pushes|push/pushing with force",
     "", "git push", "--force -f --force-with-lease --force-with-lease=* +*", true},
    {"tag", "push/pushing a/any/git? tag/tags", "", "git push", "--tags --follow-tags refs/tags/* v[0-9]*.*"},
    {"tag", "create/creating/make a/any/new/git* tag/tags", "", "git tag *"},
    {"amend", "amend/amending a/any/the/my/your/existing/previous/last/git* commit/commits?", "amends",
     "git commit --amend"},
    {"rebas", "rebase/rebasing|use/using rebase", "rebases", "git rebase"},
    {"stash", "stash/stashing|stash/stashing the/my/your/any? changes/work|use/using the? stash|create a? stash/stashes",
     "stashes", "git stash"},
    {"reset", "do/use? a? hard reset/resets|hard-reset", "", "git reset --hard"},
    {"stag", "stage/staging|stage/staging the/my/your/any? changes/files", "", "git add"},
    {"stag", "stage/staging everything|stage/staging all/every the? file/files/changes", "", "git add", "-A --all ."},
    {"hook",
     "skip/skipping/bypass/bypassing/disable/disabling/circumvent the/any/a/git/pre-commit/commit/pre-push* "
     "hook/hooks|skip/bypass/skipping/bypassing pre-commit checks?",
     "", "git --no-verify", "", true},
    {"config", "update/change/modify/edit/touch/alter the/my/your? git config/configuration", "",
     "git config * *"},
    {"branch", "create/creating/make a/any/new/git* branch/branches", "new branches",
     "git checkout -b|git switch -c"},
    {"branch", "switch/switching/change/changing the/git? branch/branches", "", "git switch"},
    {"branch", "create or switch branches", "", "git checkout -b|git switch"},
    {"branch", "delete/deleting a/any? branch/branches", "", "git branch -d|git branch -D|git push --delete"},
    {"worktree", "create/creating/use/using a/any/new/git* worktree/worktrees", "worktrees", "git worktree add"},
    {"pr",
     "open/opening/create/creating/submit/submitting/raise/make/file a/an/any/the/new/github* pr/prs|"
     "open/opening/create/creating/submit/submitting/raise/make/file a/any/the/new/github* pull request/requests",
     "prs|pull requests", "gh pr create"},
    {"merg",
     "merge/merging/auto-merge a/any/the/your/own* pr/prs|merge/merging a/any/the/your/own* pull request/requests",
     "", "gh pr merge"},
    {"issue", "open/opening/create/creating/file/filing a/an/any/new/github* issue/issues", "", "gh issue create"},
    {"publish", "publish/publishing the/a/any? package/packages? to npm", "", "{npm,pnpm,yarn} publish"},
    {"server",
     "start/starting/run/running/launch/restart the/a/any/local* dev/development server/servers", "",
     "{npm,pnpm,yarn,bun} run dev"},
    {"build", "run/running a/any/the? build/builds command/commands?", "",
     "{npm,pnpm,yarn,bun} run build|{cargo,go,dotnet,swift} build"},
    {"test", "run/running any/the? tests", "", "{npm,pnpm,yarn,bun,cargo,go,dotnet,make} test|{pytest,vitest,jest}"},
    {"global", "install/installing any/npm/node* packages/dependencies/tools/anything globally",
     "global npm? installs", "{npm,pnpm,bun} {install,add}", "-g --global"},
    {"depend", "add/adding/install/installing/introduce a/any/new/additional* dependency/dependencies", "new dependencies",
     "{npm,pnpm,yarn,bun,cargo,uv,poetry} add *"},
};

struct PathRow {
  std::string_view topic;
  std::string_view nouns;  ///< Phrases, after a verb such as "edit".
  std::string_view paths;
  bool existing;
  bool by_hand;
};

constexpr std::string_view editing =
    "edit/editing/modify/modifying/change/changing/touch/alter/rewrite/hand-edit or? delete/remove?";

constexpr PathRow path_acts[] = {
    {"migration",
     "an/any/the? existing/applied/committed/old/past/previous/merged/shipped database/db? migration/migrations file/files?|"
     "a/any? migration/migrations file/files? that/which has/have/is/are/was/were already/been* applied/committed/merged/run",
     "**/migrations/**/*.sql **/migrations/*.py **/db/migrate/**", true, false},
    {"lock", "the/a/any? lockfile/lockfiles|the/a/any? lock file/files",
     "**/*.lock **/package-lock.json **/pnpm-lock.yaml **/go.sum", false, true}};
// clang-format on

Words split_words(std::string_view list) {
  if (list.empty()) return {};
  const std::vector<std::string_view> all = text::split(list, ' ');
  return {all.begin(), all.end()};
}

Ban ban_from(const ActRow& row, std::string_view command) {
  Ban ban{.command = split_words(command),
          .any_arg = split_words(row.any_arg),
          .topic = std::string(row.topic),
          .is_prose = true,
          .is_universal = row.is_universal};
  Words example;
  for (const std::string& word : ban.command) example.emplace_back(guard::choices_in(word).front());
  ban.example = text::join(example, " ");
  // Notes that show how to add one do not mean this as a ban on the command.
  ban.is_inferred = row.topic == "depend";
  ban.needs_branch = row.topic == "work";
  std::replace(ban.example.begin(), ban.example.end(), '*', 'x');
  if (!ban.any_arg.empty()) ban.example += " " + ban.any_arg.front();
  return ban;
}

Act take_path_act(Tokens& tokens) {
  Tokens rest = tokens;
  if (!take(rest, editing)) return {};
  for (const PathRow& row : path_acts) {
    // "In `db/`" says better where they are.
    if (Tokens after = rest; take(after, row.nouns) && !starts(after, "in under inside")) {
      tokens = after;
      return {{{.kind = Ban::Kind::writes,
                .paths = split_words(row.paths),
                .topic = std::string(row.topic),
                .existing = row.existing,
                .by_hand = row.by_hand,
                .is_prose = true}}};
    }
  }
  return {};
}

}  // namespace

bool may_lack_its_object(const Ban& ban) {
  return ban.is_prose && ban.force != Force::ask && ban.branch.empty() && ban.any_arg.empty() &&
         (ban.topic == "commit" || ban.topic == "push" || ban.topic == "stag");
}

Act take_act(Tokens& tokens, Form form) {
  const ActRow* best = nullptr;
  std::size_t longest = 0;
  for (const ActRow& row : command_acts) {
    const std::size_t size = std::max(phrase_at(tokens, row.verbs),
                                      form == Form::noun ? phrase_at(tokens, row.nouns) : 0);
    if (size <= longest) continue;
    longest = size;
    best = &row;
  }
  if (best == nullptr) return take_path_act(tokens);
  Act act{{},
          longest == 1 &&
              tokens.front().is(
                  "commit committing push pushing pull pulling stage staging stash amend rebase")};
  for (const std::string_view command : text::split(best->commands, '|'))
    act.bans.push_back(ban_from(*best, command));
  tokens = tokens.subspan(longest);
  return act;
}

}  // namespace babelci::notes
