#include "guard/notes/draft.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/notes/code.hpp"
#include "guard/notes/globs.hpp"
#include "guard/notes/programs.hpp"
#include "guard/rules/new_rules.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {
namespace {

/// Tools make these, so a ban on editing one is a ban on editing it by hand.
constexpr std::string_view made_by_tools =
    "dist build out target node_modules vendor generated gen __generated__ .next .venv coverage "
    "package-lock.json pnpm-lock.yaml bun.lockb go.sum";

/// What "do not edit by hand" forbids besides the edit tools.
constexpr std::string_view everything_but_editors =
    "{rm,rmdir,mv,cp,mkdir,touch,ln,chmod,rsync,find,tar,unzip,curl,wget,git}";

bool is_made_by_tools(std::string_view path) {
  const std::vector<std::string_view> parts = text::split(path, '/');
  return path.ends_with(".lock") ||
         std::any_of(parts.begin(), parts.end(), [](std::string_view part) {
           return shell::listed(made_by_tools, part) || part.find(".gen") != std::string_view::npos;
         });
}

std::string sample_of(std::string glob) {
  if (glob.starts_with("**/")) glob.erase(0, 3);
  for (std::size_t at = glob.find("**"); at != std::string::npos; at = glob.find("**"))
    glob.erase(at, 1);
  std::replace(glob.begin(), glob.end(), '*', 'x');
  return glob;
}

json::Value edit_of(const std::string& file, std::string_view content) {
  return json::Object{{"tool", "Write"},
                      {"input", json::Object{{"file_path", file}, {"content", content}}}};
}

json::Object exception_for(Words command, std::string_view more) {
  command.emplace_back(more);
  return {{"command", command}};
}

bool is_launcher(std::string_view command) {
  return command.ends_with(" run") && shell::listed("uv poetry pdm pipenv hatch pixi conda",
                                                    command.substr(0, command.rfind(' ')));
}

json::Value add_command(json::Object& rule, const Ban& ban, const std::string& folder) {
  // With no file, `cat` only passes a here-document on, as in a commit's message.
  const bool needs_file = ban.command == Words{"cat"} && !ban.bare;
  rule.set("command", needs_file ? Words{"cat", "*"} : ban.command);
  if (!ban.any_arg.empty()) rule.set("any_arg", ban.any_arg);
  if (!ban.setting.empty()) rule.set("env", Words{ban.setting});
  if (!folder.empty()) rule.set("folder", Words{shell::escape_glob(folder)});
  if (!ban.branch.empty()) rule.set("branch", ban.branch);
  if (!ban.allowed_args.empty())
    guard::add_once(rule, "except", json::Object{{"any_arg", ban.allowed_args}});
  // "Not bare `pytest`" means "with something in front" if the sentence shows that, and else "with
  // something behind".
  if (ban.bare && !ban.instead.ends_with(" " + ban.example) && !is_launcher(ban.instead) &&
      ban.instead.find(" " + ban.example + " ") == std::string::npos) {
    for (const std::string_view more : {"*", "-*"})
      guard::add_once(rule, "except", exception_for(ban.command, more));
  }
  for (const std::string& use :
       ban.any_arg.empty() && !ban.bare ? harmless_uses(ban.command) : Words())
    guard::add_once(rule, "except", exception_for(ban.command, use));

  // Whoever forbids the bare interpreter means it to be started in the project's environment.
  if ((shell::listed("python python3", ban.command[0]) && ban.command.size() <= 2) ||
      (ban.instead.ends_with(" run") && !are_rivals(ban.command[0], "pip")))
    guard::add_once(
        rule, "except",
        json::Object{{"command", Words{"{uv,poetry,pdm,pipenv,hatch,pixi,conda}", "run"}}});

  std::string example = needs_file ? ban.example + " x" : ban.example;
  if (!ban.branch.empty()) {
    const std::string branch = text::shell_word(sample_of(ban.branch.front()));
    example = ban.command[1] == "push" ? text::format("{} origin {}", example, branch)
                                       : text::format("git switch {} && {}", branch, example);
  }
  return folder.empty() ? example : text::format("cd {} && {}", text::shell_word(folder), example);
}

/// Null when the example would turn on what is committed.
json::Value add_paths(json::Object& rule, const Ban& ban, const Words& globs) {
  const std::string sample = sample_of(globs.front());
  rule.set(ban.kind == Ban::Kind::reads     ? "reads"
           : ban.kind == Ban::Kind::removes ? "removes"
                                            : "writes",
           globs);
  if (ban.existing) rule.set("existing", true);
  const bool spares_tools =
      ban.by_hand || globs.front().starts_with("**/") || is_made_by_tools(globs.front());
  if (ban.kind == Ban::Kind::writes && spares_tools && !ban.existing)
    guard::add_once(rule, "except",
                    json::Object{{"command", Words{std::string(everything_but_editors)}}});
  if (sample.find(".env") != std::string::npos && globs.front().ends_with('*')) {
    guard::add_once(rule, "except",
                    json::Object{{ban.kind == Ban::Kind::reads ? "reads" : "writes",
                                  Words{"**/.env*.{example,sample,template}"}}});
  }
  if (ban.existing || ban.kind != Ban::Kind::writes || sample.starts_with('~') ||
      sample.find('{') != std::string::npos)
    return {};
  return edit_of(sample, "x");
}

json::Value add_text(json::Object& rule, const Ban& ban, const std::string& folder) {
  rule.set("adds", Words{ban.pattern});
  if (!folder.empty()) rule.set("writes", Words{shell::escape_glob(folder)});
  guard::add_once(rule, "except", json::Object{{"writes", Words{"**/*.{md,mdx,mdc,txt,rst}"}}});
  return edit_of((folder.empty() ? "" : folder + "/") + "example", ban.example);
}

/// Empty when what the sentence excepts is not of the ban's own kind.
std::optional<json::Object> sparing(const std::string& spared, const Ban& ban,
                                    const std::string& folder, const shell::Surroundings& around) {
  if (ban.kind == Ban::Kind::command) {
    const std::optional<Ban> command = ban_on_command(spared);
    if (!command || command->command.size() < 2 || command->command[0] != ban.command[0])
      return std::nullopt;
    return json::Object{{"command", command->command}};
  }
  const Words globs = is_path(spared) ? globs_for(spared, folder, around) : Words();
  if (globs.empty()) return std::nullopt;
  return json::Object{{ban.kind == Ban::Kind::reads ? "reads" : "writes", globs}};
}

}  // namespace

std::optional<json::Object> draft_rule(const Ban& ban, const std::string& folder,
                                       const shell::Surroundings& around) {
  constexpr std::string_view effects[] = {"warn", "allow", "block"};
  json::Object rule{{"id", "draft"}, {"effect", effects[static_cast<std::size_t>(ban.force)]}};
  if (ban.force == Force::ask) rule.set("needs_approval", true);
  json::Value example;
  if (ban.kind == Ban::Kind::command) {
    // A nested note may spell a file from the project's root, where it is then staged.
    const bool is_from_root = !ban.any_arg.empty() && ban.any_arg.front().starts_with(folder + "/");
    example = add_command(rule, ban, is_from_root ? "" : folder);
  } else if (ban.kind == Ban::Kind::adds) {
    example = add_text(rule, ban, folder);
  } else {
    Words globs;
    for (const std::string& path : ban.paths) {
      for (std::string& glob : globs_for(path, folder, around)) globs.push_back(std::move(glob));
    }
    if (globs.empty()) return std::nullopt;
    example = add_paths(rule, ban, globs);
  }
  for (const std::string& spared : ban.spared) {
    const std::optional<json::Object> exception = sparing(spared, ban, folder, around);
    if (!exception) return std::nullopt;
    guard::add_once(rule, "except", *exception);
  }
  if (!example.is_null()) rule.set("examples", json::Object{{"match", json::Array{example}}});
  return rule;
}

}  // namespace babelci::notes
