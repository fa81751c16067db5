#include "guard/notes/programs.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/notes/code.hpp"
#include "guard/notes/english.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {
namespace {

using shell::listed;
using Name = Program::Name;

// clang-format off
constexpr Program programs[] = {
    {"npm pnpm yarn bun", Name::plain, "js", true},
    {"npx bunx pnpx", Name::plain, "js", true},
    {"deno", Name::common, "js", true},
    {"node ts-node tsx", Name::common, "js"},
    {"pip pip3 uv poetry pipenv conda mamba pdm pipx pixi", Name::plain, "python", true},
    {"python python3 uvx virtualenv easy_install", Name::common, "python"},
    {"jest vitest mocha", Name::plain, "js tests"},
    {"eslint prettier biome oxlint oxfmt", Name::plain, "js lint"},
    {"ruff flake8 isort pylint", Name::plain, "python lint"},
    {"black", Name::common, "python lint"},
    {"mypy pyright basedpyright ty", Name::plain, "python types"},
    {"grep rg ag ack", Name::plain, "search"},
    {"find fd", Name::common, "find"},
    {"rm trash", Name::common, "remove"},
    {"docker podman docker-compose", Name::plain, "containers", true},
    {"git jj hg svn", Name::plain, "vcs", true},
    {"terraform tofu terragrunt", Name::plain, "terraform", true},
    {"gradle gradlew mvn mvnw", Name::plain, "jvm", true},
    {"gh glab kubectl helm cargo rustup dotnet gcloud gsutil az systemctl apt apt-get dnf yum bazel "
     "xcodebuild flyctl pulumi alembic", Name::plain, "", true},
    {"sudo pytest tox nox tsc rustfmt gofmt pkill killall psql rsync scp wget", Name::plain},
    {"go make just task mise nix brew bundle rake rails gem mix composer php swift zig dart flutter "
     "aws vercel netlify wrangler firebase supabase prisma drizzle-kit heroku fly cdk sam expo eas "
     "next vite turbo nx lerna changeset playwright cypress pre-commit golangci-lint cmake ninja "
     "meson hatch twine dbt pod fastlane ng tauri nixos-rebuild darwin-rebuild home-manager",
     Name::common, "", true},
    {"rmdir mv cp dd chmod chown kill curl ssh sed awk perl ruby java javac rustc gcc clang ctest "
     "rspec phpunit webpack esbuild mysql sqlite3 redis-cli reboot shutdown bash sh xargs cat",
     Name::common}};

struct Harmless {
  std::string_view commands;  ///< Divided by `|`.
  std::string_view uses;
};

constexpr Harmless harmless[] = {
    {"git", "status diff log show blame grep ls-files rev-parse"},
    {"git stash", "list show"},
    {"git rebase|git merge|git cherry-pick", "--abort"},
    {"git tag|git branch", "--list -l --contains --show-current"},
    {"git config", "--get --list -l"},
    {"git worktree", "list"},
    {"npm|yarn|pnpm", "view info --version"},
    {"pip|pip3", "--version"}};

/// What an option means when a sentence names it alone.
constexpr std::pair<std::string_view, std::string_view> lone_options[] = {
    {"--no-verify", "git --no-verify"},
    {"--no-gpg-sign", "git --no-gpg-sign"},
    {"--amend", "git commit --amend"},
    {"--force-with-lease", "git push --force-with-lease"},
    {"--break-system-packages", "pip --break-system-packages"},
    {"--legacy-peer-deps", "npm --legacy-peer-deps"}};

/// Names of a package's scripts, which notes often give without `npm run`.
constexpr std::string_view script_names = "dev build lint start deploy typecheck release";
/// Alone, these print every variable. With more words they are everyday commands.
constexpr std::string_view dumps_variables = "env set export";
/// A ban on one of these is about its operands, and would stop far too much without them.
constexpr std::string_view everyday_programs = "echo printf cat cd ls cp mv rm grep find sed curl bash sh source";

constexpr std::string_view script_endings[] = {".sh", ".bash", ".ps1"};
// clang-format on

bool is_made_of(std::string_view text, std::string_view besides_small_letters) {
  return std::all_of(text.begin(), text.end(), [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ||
           besides_small_letters.find(c) != std::string_view::npos;
  });
}

bool is_script(std::string_view word) {
  const bool has_ending = std::any_of(std::begin(script_endings), std::end(script_endings),
                                      [&](auto ending) { return word.ends_with(ending); });
  const std::string_view name = shell::base_name(word);
  const bool in_bin =
      word.starts_with("./") || word.starts_with("bin/") || word.starts_with("script/");
  return has_ending || (in_bin && !word.ends_with('/') && name.find('.') == std::string_view::npos);
}

bool names_known_program(std::string_view word) {
  const bool is_installed = word.find('/') == std::string_view::npos || word.starts_with('.') ||
                            word.find("bin/") != std::string_view::npos;
  return is_installed && known_program(shell::program_name(word)) != nullptr;
}

bool reads_as_command(std::string_view code, bool in_backticks, Hint hint) {
  const std::string_view first = code.substr(0, code.find(' '));
  if (first.empty() || first.ends_with('/') || code.find("()") != std::string_view::npos)
    return false;
  if (names_known_program(first) || is_script(first)) return true;
  if (!in_backticks || first[0] == '-' || !is_made_of(first, "-_./") || is_keyword(first))
    return false;
  return hint == Hint::is_run || code.find(" --") != std::string_view::npos ||
         (first != code && is_made_of(code, "- "));
}

/// "npm install", "git push --force".
std::optional<std::string> take_plain_command(Tokens& tokens, Hint hint) {
  const Program* const program = known_program(tokens.front().text);
  if (program == nullptr) return std::nullopt;
  const std::string_view name = tokens.front().text;
  std::string command(name);
  Tokens rest = tokens.subspan(1);
  const auto continues = [&] {
    return !rest.empty() && rest.front().kind == Token::Kind::word &&
           !starts(rest, english::qualifier_words) &&
           !starts(rest, "or and nor is are instead exclusively") &&
           (!rest.front().text.ends_with('s') || rest.front().is("status ps")) &&
           (rest.front().is("run") || !starts(rest, english::clause_words)) &&
           phrase_at(rest, english::idle) + phrase_at(rest, english::by_hand) +
                   phrase_at(rest, english::command_nouns) ==
               0;
  };
  for (int more = program->has_subcommands ? 1 : 0; more > 0 && continues(); --more) {
    if (rest.front().is("run compose pr issue pip db migrate") && command == name) ++more;
    command += " " + rest.front().text;
    rest = rest.subspan(1);
  }
  for (; !rest.empty() && rest.front().is_code(); rest = rest.subspan(1)) {
    if (rest.front().text != "." && !rest.front().text.starts_with('-')) break;
    command += " " + rest.front().text;
  }
  const bool has_option = command.find(" -") != std::string::npos;
  const bool is_run = hint == Hint::is_run && command != name;
  if (program->name == Name::common && !has_option && !is_run) return std::nullopt;
  tokens = rest;
  return command;
}

bool is_placeholder(std::string_view word) {
  const bool shouts =
      word.size() > 2 && !word.starts_with("HEAD") &&
      word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == std::string_view::npos;
  return shouts || word.find_first_of("<{$") != std::string_view::npos;
}

/// Splits at spaces, but not inside `<a placeholder>`. What is optional is left out.
Words spelt_words(std::string_view command) {
  Words words;
  bool is_open = false;
  for (const std::string_view word : text::split(command, ' ')) {
    if (word.empty() || listed("... …", word)) continue;
    if (is_open) {
      words.back() += text::format(" {}", word);
    } else {
      words.emplace_back(word);
    }
    const std::string& last = words.back();
    is_open = last.size() > 1 &&
              ((last[0] == '<' && last[1] != '<' && last.find('>') == std::string::npos) ||
               (last[0] == '[' && last.find(']') == std::string::npos));
  }
  std::erase_if(words, [](const std::string& word) { return word[0] == '[' && word.size() > 2; });
  if (!words.empty() && words.front() == "$") words.erase(words.begin());
  return words;
}

}  // namespace

const Program* known_program(std::string_view name) {
  const auto* const row =
      std::find_if(std::begin(programs), std::end(programs),
                   [&](const Program& one) { return listed(one.programs, name); });
  return row == std::end(programs) ? nullptr : row;
}

bool names_package_script(const Token& token) {
  const std::string_view code = token.text;
  const std::size_t colon = code.find(':');
  const bool has_parts = colon != std::string_view::npos && colon > 0 && !code.ends_with(':');
  return token.in_backticks &&
         (listed(script_names, code) || (has_parts && is_made_of(code, ":-")));
}

bool is_also_code(std::string_view name) {
  return listed(
      "prisma supabase firebase aws next expo playwright cypress node go make task find black kill",
      name);
}

bool are_rivals(std::string_view a, std::string_view b) {
  const Program* const first = known_program(shell::program_name(a));
  const Program* const second = known_program(shell::program_name(b));
  return first != nullptr && second != nullptr && !first->family.empty() &&
         first->family == second->family;
}

std::optional<std::string> take_command(Tokens& tokens, Hint hint) {
  if (tokens.empty() || tokens.front().kind == Token::Kind::mark) return std::nullopt;
  if (!tokens.front().is_code()) return take_plain_command(tokens, hint);
  std::string_view code = tokens.front().text;
  if (code.starts_with("$ ")) code.remove_prefix(2);
  for (const auto& [option, command] : lone_options) {
    if (code == option) code = command;
  }
  if (!reads_as_command(code, tokens.front().in_backticks, hint)) return std::nullopt;
  tokens = tokens.subspan(1);
  return std::string(code);
}

std::string filled_in(std::string word, std::string_view stand_in) {
  for (std::size_t open = word.find('<'); open != std::string::npos;
       open = word.find('<', open + 1)) {
    const std::size_t close = word.find('>', open);
    if (close == std::string::npos) break;
    word.replace(open, close - open + 1, stand_in);
  }
  return word;
}

std::string runnable(std::string_view command) {
  Words words = spelt_words(command);
  for (std::string& word : words) word = filled_in(word, placeholder_name);
  return text::join(words, " ");
}

std::optional<Ban> ban_on_command(std::string_view command) {
  constexpr std::size_t most_words = 12;
  Ban ban;
  Words example;
  for (const std::string& word : spelt_words(command)) {
    const std::string filled = filled_in(word, "*");
    if (filled.find_first_of("|&;><\"'`()\\#") != std::string::npos) return std::nullopt;
    // In `git add *` the star is the shell's, and as a glob it would take every file's name.
    if (word == "*" && listed("git rm chmod chown", example.empty() ? "" : example[0]))
      return std::nullopt;
    const bool is_value = !example.empty() && example.back().size() > 1 && example.back() != "--" &&
                          example.back().starts_with('-') && is_placeholder(word);
    const std::string pattern = filled != word || !is_placeholder(word) ? filled : "*";
    if (!is_value && word != "*") ban.command.push_back(pattern);
    example.push_back(pattern);
    std::replace(example.back().begin(), example.back().end(), '*', 'x');
  }
  if (ban.command.empty() || example.size() > most_words ||
      ban.command[0].find_first_of("=*") != std::string::npos) {
    return std::nullopt;
  }
  const auto is_any = [](const std::string& word) { return word == "*"; };
  if (listed(everyday_programs, ban.command[0]) && example.size() > 1 &&
      std::all_of(ban.command.begin() + 1, ban.command.end(), is_any)) {
    return std::nullopt;
  }
  ban.bare = example.size() == 1 && listed(dumps_variables, ban.command[0]);
  ban.example = text::join(example, " ");
  for (const std::string& word : ban.command) {
    if (word.size() > 2 || ban.topic.empty())
      ban.topic = word.substr(std::min(word.size(), word.find_first_not_of("-./")));
  }
  return ban;
}

bool is_surely_command(const Ban& ban) {
  return names_known_program(ban.command[0]) || is_script(ban.command[0]) ||
         ban.example.find(" --") != std::string::npos;
}

Words harmless_uses(const Words& command) {
  for (const Harmless& row : harmless) {
    if (!is_among(row.commands, text::join(command, " "))) continue;
    const std::vector<std::string_view> uses = text::split(row.uses, ' ');
    return {uses.begin(), uses.end()};
  }
  return {};
}

}  // namespace babelci::notes
