#include "guard/notes/choices.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/notes/english.hpp"
#include "guard/notes/programs.hpp"
#include "guard/notes/terms.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {
namespace {

constexpr std::string_view choosing =
    "always/only/must/should* use/run/prefer/call/invoke only/exclusively?|"
    "this/the/our project/repo/repository/monorepo/codebase/workspace only? uses|"
    "the? package manager is|always? install/build/test/format/lint/run all/the* "
    "dependencies/packages/tests/scripts/project? with/via/using/through|"
    "always? run python with/via/using/through|"
    "tests/scripts/commands must/should always? be run with/via/using/through";

/// Choosing one package manager alone rules out installing with the others.
constexpr std::pair<std::string_view, std::string_view> installers[] = {
    {"pnpm", "npm install|npm ci|yarn install|yarn add"},
    {"yarn", "npm install|npm ci|pnpm install|pnpm add"},
    {"bun", "npm install|npm ci|yarn install|yarn add|pnpm install|pnpm add"},
    {"npm", "yarn install|yarn add|pnpm install|pnpm add"},
    {"uv", "pip install|poetry add|poetry install"}};

std::string_view program_of(std::string_view command) {
  return command.substr(0, command.find(' '));
}

/// As `uv run pytest` and `./gradlew` do for `pytest` and `gradle`, or `make test` for `pytest`.
bool stands_in_for(std::string_view chosen, std::string_view program) {
  const Program* const known = known_program(program);
  const bool is_everyday =
      known != nullptr && known->name == Program::Name::common && !known->has_subcommands;
  return are_rivals(program_of(chosen), program) ||
         (shell::listed(chosen, program) && program_of(chosen) != "git") ||
         (!is_everyday && !shell::listed("git gh docker sudo", program) &&
          chosen.find(' ') != std::string_view::npos &&
          shell::listed("make just task mise npm pnpm yarn bun uv", program_of(chosen))) ||
         (!is_everyday && program != "git" && chosen.starts_with("./"));
}

Bans read_sole_installer(Tokens clause) {
  bool is_sole = take(clause, "must? always/only/exclusively");
  if (!take(clause,
            "we? use|the? package manager :/is|this/the/our entire/whole? "
            "project/repo/repository/monorepo uses"))
    return {};
  is_sole = take(clause, "only/exclusively") || is_sole;
  const std::string chosen = take_command(clause, Hint::none).value_or("");
  is_sole = take(clause, "only/exclusively") || is_sole;
  Bans bans;
  for (const auto& [manager, others] : installers) {
    if (!is_sole || chosen != manager) continue;
    for (const std::string_view other : text::split(others, '|')) {
      bans.push_back(*ban_on_command(other));
      bans.back().allowed_args = {"-g", "--global"};
      bans.back().instead = chosen;
      bans.back().is_inferred = true;
    }
  }
  // A sentence that names the others says better what it means.
  return has_phrase(clause, "not/never/dont/no|instead of|rather than")
             ? Bans{}
             : under_terms(std::move(bans), clause);
}

/// Rewrites the demand for an option as a ban on the command without it.
Bans read_needed_option(Tokens clause) {
  const bool is_strict = take(clause, "must? always/only|must");
  std::vector<Token> ban;
  Tokens option = clause;
  if (is_strict && take(option, "pass/add/use/include the?") && !option.empty() &&
      option.front().text.starts_with('-')) {
    Tokens command = option.subspan(1);
    skip(command, english::command_nouns);
    if (!take(command, "to/with/for/on|when running/using/calling") || command.empty()) return {};
    ban = {command.front(), {Token::Kind::word, "without"}, option.front()};
    clause = command.subspan(1);
  } else {
    take(clause, "run/use/call/invoke");
    if (clause.empty() || !clause.front().is_code()) return {};
    ban = {clause.front(), {Token::Kind::word, "without"}};
    clause = clause.subspan(1);
    if (!take(clause,
              "is? allowed? only with|must always? be run/used/called with|must always? "
              "use/include/have|may/must/should/can only be run/used/called with") &&
        !(is_strict && take(clause, "with"))) {
      return {};
    }
  }
  ban.insert(ban.end(), clause.begin(), clause.end());
  Bans bans = read_list(ban, {.verbs = {.runs = true}});
  std::erase_if(bans, [](const Ban& one) { return one.allowed_args.empty(); });
  return bans;
}

/// Rewrites "only commit when asked" as "commit unless asked".
Bans read_only_when_asked(Tokens clause) {
  const bool leads = take(clause, "only");
  const Tokens action = up_to(clause, leads ? "when if after once upon" : "only");
  Tokens condition = clause.subspan(action.size());
  if (!take(condition, leads ? "when/if/after/once/upon" : english::approval_starts) ||
      up_to(action, "; : - ( ) |").size() < action.size()) {
    return {};
  }
  std::vector<Token> ban(action.begin(), action.end());
  ban.push_back({Token::Kind::word, "unless"});
  ban.insert(ban.end(), condition.begin(), condition.end());
  if (proviso_at(Tokens(ban).subspan(action.size())) != Force::ask) return {};
  return read_list(ban, {});
}

/// Reads "only use `a` in an emergency".
Bans read_only_in_emergency(Tokens clause) {
  if (!has_phrase(clause, "only")) return {};
  take(clause, "only");
  std::size_t size = 0;
  while (size < clause.size() && phrase_at(clause.subspan(size), english::only_in_emergency) == 0)
    ++size;
  if (size == clause.size() || !starts(clause, "use run")) return {};
  return read_list(clause.first(size), {Force::ask});
}

/// Rewrites "leave `db/` alone" as "edit `db/`".
Bans read_left_alone(Tokens clause) {
  if (!take(clause, "leave")) return {};
  const Tokens paths = up_to(clause, "alone untouched");
  if (paths.size() == clause.size()) return {};
  std::vector<Token> ban(paths.begin(), paths.end());
  const Tokens terms = clause.subspan(paths.size() + 1);
  ban.insert(ban.end(), terms.begin(), terms.end());
  Bans bans = read_list(ban, {.verbs = {.edits = true}});
  std::erase_if(bans, [](const Ban& one) { return one.kind != Ban::Kind::writes; });
  return bans;
}

}  // namespace

std::string chosen_in(Tokens tokens) {
  for (bool starts_clause = true; !tokens.empty(); tokens = tokens.subspan(1)) {
    Tokens rest = tokens;
    if (starts_clause) {
      skip(rest, english::openers);
      take(rest, english::addressees);
    }
    const bool is_told = (starts_clause || rest.front().is("always use")) && take(rest, choosing);
    if (is_told) skip(rest, english::determiners);
    const std::optional<std::string> command = take_command(rest, Hint::none);
    const bool stands_alone = rest.empty() || starts(rest, ", ( - ; only");
    if (command && (is_told || (starts_clause && stands_alone))) return *command;
    starts_clause = tokens.front().is(", ; : - ( | ✓");
  }
  return "";
}

Bans beside_choice(Bans bans, Tokens before) {
  const std::string chosen = chosen_in(before);
  std::erase_if(bans, [&](const Ban& ban) {
    if (ban.kind != Ban::Kind::command) return ban.kind == Ban::Kind::adds && narrows(before, "");
    if (ban.is_prose) return false;
    // In "`p-2 m-2`, not `p-4 m-4`", nothing says that these are commands.
    if (ban.is_inferred && !is_surely_command(ban) && !has_phrase(before, "run/running"))
      return true;
    if (ban.is_inferred && (narrows(before, ban.example) || chosen.empty())) return true;
    if (!ban.is_whole_program() || stands_in_for(chosen, ban.command[0])) return false;
    return ban.is_inferred || narrows(before, ban.example);
  });
  for (Ban& ban : bans) {
    if (ban.kind == Ban::Kind::command) ban.instead = chosen;
    // What replaces `grep` searches files. It is no filter at the end of a pipe.
    if (ban.command == Words{"grep"} && !chosen.empty()) {
      ban.any_arg = {"-r", "-R", "--recursive"};
      ban.example = "grep -r x";
    }
  }
  return bans;
}

Bans read_demand(Tokens clause) {
  for (const auto read : {read_sole_installer, read_needed_option, read_only_when_asked,
                          read_only_in_emergency, read_left_alone}) {
    if (Bans bans = read(clause); !bans.empty()) return bans;
  }
  return {};
}

}  // namespace babelci::notes
