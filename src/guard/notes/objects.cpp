#include "guard/notes/objects.hpp"

#include <algorithm>

#include "guard/notes/code.hpp"
#include "guard/notes/english.hpp"
#include "guard/notes/programs.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {
namespace {

Bans take_command_object(Tokens& tokens, const Verbs& verbs) {
  skip(tokens, english::determiners);
  const bool is_bare = take(tokens, "bare/full/unscoped/unfiltered");
  if (verbs.runs && !tokens.empty() && names_package_script(tokens.front())) {
    Ban script = *ban_on_command("npm run " + tokens.front().text);
    script.command[0] = package_managers;
    tokens = tokens.subspan(1);
    skip(tokens, english::command_nouns);
    return {script};
  }
  const std::optional<std::string> command =
      take_command(tokens, verbs.runs ? Hint::is_run : Hint::none);
  std::optional<Ban> ban = ban_on_command(command.value_or(""));
  if (!ban) return {};
  if (verbs.calls && ban->is_whole_program() && !are_rivals(ban->command[0], "pip")) return {};
  ban->may_be_code = !verbs.runs && phrase_at(tokens, english::command_nouns) == 0 &&
                     ban->is_whole_program() && is_also_code(ban->command[0]);
  skip(tokens, english::command_nouns);
  // With nothing after them these do nothing, so "bare" means "by hand".
  const bool needs_more = is_among("git tag|git branch|pip|pip install", ban->example);
  ban->bare =
      take(tokens, "without/with no? any? arguments/args") || (is_bare && !needs_more) || ban->bare;
  return {*ban};
}

/// "`--force` with `git push`".
Bans take_option_object(Tokens& tokens) {
  skip(tokens, english::determiners);
  if (tokens.empty() || !tokens.front().is_code() || !tokens.front().text.starts_with('-'))
    return {};
  const std::string& option = tokens.front().text;
  tokens = tokens.subspan(1);
  skip(tokens, english::command_nouns);
  if (!take(tokens, "with/to/on/for|when running")) return {};
  const std::optional<std::string> command = take_command(tokens, Hint::none);
  const std::optional<Ban> ban = command ? ban_on_command(*command + " " + option) : std::nullopt;
  return ban ? Bans{*ban} : Bans{};
}

/// "`CI=1`".
Bans take_setting_object(Tokens& tokens) {
  const std::string_view code = tokens.empty() ? "" : std::string_view(tokens.front().text);
  const std::size_t equals = code.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  if (equals == 0 || equals == std::string_view::npos || code[equals] != '=' ||
      !shell::listed("0 1 true false always never", code.substr(equals + 1))) {
    return {};
  }
  tokens = tokens.subspan(1);
  return {{.command = {"*"},
           .setting = std::string(code),
           .example = std::string(code) + " make",
           .topic = std::string(code.substr(0, equals))}};
}

Bans take_path_object(Tokens& tokens, const Verbs& verbs) {
  const Tokens start = tokens;
  skip(tokens, english::determiners);
  Ban ban;
  ban.by_hand = take(tokens, english::generated);
  ban.existing = take(tokens, english::existing);
  skip(tokens, english::determiners);
  take(tokens, english::folder_nouns);
  if (tokens.empty() || !tokens.front().is_code()) return {};
  std::string path = tokens.front().text;
  // As "secrets/tokens" may be.
  const bool may_be_words =
      !tokens.front().in_backticks && !path.ends_with('/') && path.find('.') == std::string::npos;
  const bool is_inside = has_phrase({start.begin(), tokens.begin()}, "under/inside/below|files in");
  tokens = tokens.subspan(1);
  const bool is_named_so = take(tokens, english::folder_nouns);
  if (!is_path(path) && !((is_inside || is_named_so) && is_path(path + "/"))) return {};
  if (is_file_ending(path)) {
    if (!is_named_so || has_phrase(start.first(1), "these/those")) return {};
    path.insert(0, "*");
  }
  ban.topic = shell::base_name(path.substr(0, path.find_last_not_of("/*") + 1));
  ban.paths = {path};

  Bans bans;
  const auto add = [&](Ban::Kind kind) {
    bans.push_back(ban);
    bans.back().kind = kind;
  };
  if (verbs.edits) add(Ban::Kind::writes);
  if (verbs.removes && !verbs.edits) add(Ban::Kind::removes);
  if (verbs.reads) add(Ban::Kind::reads);
  if (verbs.stages && !ban.existing && !may_be_words &&
      path.find_first_of("<{") == std::string::npos) {
    if (path.ends_with('/')) path.pop_back();
    // Not `.env*`, which would take `.env.example` too.
    if (path.ends_with(".env*")) path.pop_back();
    std::string example = "git add " + path;
    std::replace(example.begin(), example.end(), '*', 'x');
    bans.push_back({.command = {"git", "add"},
                    .any_arg = {path, path + "/*"},
                    .example = example,
                    .topic = ban.topic});
  }
  return bans;
}

Bans take_text_object(Tokens& tokens) {
  skip(tokens, english::determiners);
  if (tokens.empty() || !tokens.front().is_code()) return {};
  if (!tokens.front().in_backticks && tokens.front().text.find(' ') != std::string::npos) return {};
  const std::optional<Ban> ban = ban_on_text(tokens.front().text);
  tokens = tokens.subspan(1);
  skip(tokens, english::code_nouns);
  return ban ? Bans{*ban} : Bans{};
}

}  // namespace

Bans take_object(Tokens& tokens, const Verbs& verbs) {
  const auto attempt = [&](bool applies, auto take_one) {
    Tokens rest = tokens;
    Bans bans = applies ? take_one(rest) : Bans{};
    if (!bans.empty()) tokens = rest;
    return bans;
  };
  Tokens probe = tokens;
  skip(probe, english::determiners);
  const bool is_command = take_command(probe, Hint::none).has_value();
  const bool runs = verbs.runs || verbs.uses || verbs.calls;
  Bans bans = attempt(runs, take_option_object);
  if (bans.empty()) bans = attempt(runs, take_setting_object);
  if (bans.empty())
    bans = attempt(runs, [&](Tokens& rest) { return take_command_object(rest, verbs); });
  if (bans.empty())
    bans = attempt(verbs.take_paths(), [&](Tokens& rest) { return take_path_object(rest, verbs); });
  if (bans.empty())
    bans = attempt((verbs.uses || verbs.calls || verbs.adds) && !is_command, take_text_object);
  return bans;
}

}  // namespace babelci::notes
