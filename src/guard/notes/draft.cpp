#include "guard/notes/draft.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/notes/code.hpp"
#include "guard/notes/programs.hpp"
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

json::Value add_command(json::Object& rule, const Ban& ban) {
  rule.set("command", ban.command);
  if (!ban.any_arg.empty()) rule.set("any_arg", ban.any_arg);
  if (!ban.setting.empty()) rule.set("env", Words{ban.setting});
  if (!ban.branch.empty()) rule.set("branch", ban.branch);
  if (!ban.allowed_args.empty())
    add_to(rule, "except", json::Object{{"any_arg", ban.allowed_args}});
  // "Not bare `pytest`" means "with something in front" if the sentence shows that, and else "with
  // something behind".
  if (ban.bare && !ban.instead.ends_with(" " + ban.example) &&
      ban.instead.find(" " + ban.example + " ") == std::string::npos) {
    for (const std::string_view more : {"*", "-*"})
      add_to(rule, "except", exception_for(ban.command, more));
  }
  for (const std::string& use :
       ban.any_arg.empty() && !ban.bare ? harmless_uses(ban.command) : Words())
    add_to(rule, "except", exception_for(ban.command, use));

  // Whoever forbids the bare interpreter means it to be started in the project's environment.
  if ((shell::listed("python python3", ban.command[0]) && ban.command.size() <= 2) ||
      (ban.instead.ends_with(" run") && !are_rivals(ban.command[0], "pip")))
    add_to(rule, "except",
           json::Object{{"command", Words{"{uv,poetry,pdm,pipenv,hatch,pixi,conda}", "run"}}});

  std::string example = ban.example;
  if (!ban.branch.empty()) {
    const std::string branch = text::shell_word(sample_of(ban.branch.front()));
    example = ban.command[1] == "push" ? text::format("{} origin {}", example, branch)
                                       : text::format("git switch {} && {}", branch, example);
  }
  return example;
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
    add_to(rule, "except", json::Object{{"command", Words{std::string(everything_but_editors)}}});
  if (sample.find(".env") != std::string::npos && globs.front().ends_with('*')) {
    add_to(rule, "except",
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
  add_to(rule, "except", json::Object{{"writes", Words{"**/*.{md,mdx,mdc,txt,rst}"}}});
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

std::string quoted_list(const json::Value& list, std::size_t most = 3) {
  Words shown;
  for (const json::Value& item : list.items()) {
    if (shown.size() < most && !item.text().ends_with("/**")) shown.emplace_back(item.text());
  }
  return shown.empty() ? std::string(list.items().front().text()) : text::join(shown, ", ");
}

}  // namespace

Words globs_for(std::string path, const std::string& folder, const shell::Surroundings& around) {
  path = filled_in(path, "*");
  if (path.starts_with("./")) path.erase(0, 2);
  if (path.starts_with("*/")) path.insert(0, "*");
  const bool names_folder = path.ends_with('/') || path.ends_with("/*") || path.ends_with("/**");
  if (names_folder) path.erase(path.rfind('/'));
  const auto exists = [&](std::string_view from_root) {
    return around.disk.kind(shell::beneath(around.root, from_root)) != shell::Disk::Kind::absent;
  };
  if (path.starts_with('/') && path.size() > 1 && exists(path.substr(1))) path.erase(0, 1);
  if (path.find_first_not_of("*/.~") == std::string::npos) return {};
  if (path.starts_with('/') || path.starts_with("~/")) {
    const std::string whole = path[0] == '~' ? around.home + path.substr(1) : path;
    const bool is_safe = std::count(whole.begin(), whole.end(), '/') > 1 &&
                         !shell::has_wildcard(whole) &&
                         !shell::inside(shell::normalise(whole), around.root) &&
                         !shell::inside(around.root, shell::normalise(whole));
    return is_safe ? Words{path} : Words{};
  }
  const std::string prefix = folder.empty() ? "" : shell::escape_glob(folder) + "/";
  // A ban on a link would also hold for the file that it leads to.
  if (around.disk.link(shell::beneath(around.root, prefix + path))) return {};
  const std::string_view first = std::string_view(path).substr(0, path.find('/'));
  std::string glob = prefix + (first == "**" ? "" : "**/") + path;
  // A hidden folder is at the top, even before it is made.
  const bool is_hidden_folder =
      first.starts_with('.') && !shell::has_wildcard(first) && (names_folder || first != path);
  if (is_hidden_folder || exists(shell::beneath(folder.empty() ? "." : folder, first))) {
    glob = prefix + path;
  } else if (!folder.empty() && shell::inside("/" + folder, "/" + path)) {
    glob = path;
  } else if (!names_folder && path.find_first_of(".*") == std::string::npos && first != path) {
    return {};  // Such as "source/tests", which only means "source or tests".
  }
  if (!shell::has_wildcard(glob) ||
      (!names_folder && shell::base_name(glob).find('.') != std::string_view::npos))
    return {glob};
  return {glob + "/**"};
}

std::optional<json::Object> draft_rule(const Ban& ban, const std::string& folder,
                                       const shell::Surroundings& around) {
  constexpr std::string_view effects[] = {"warn", "allow", "block"};
  json::Object rule{{"id", "draft"}, {"effect", effects[static_cast<std::size_t>(ban.force)]}};
  if (ban.force == Force::ask) rule.set("needs_approval", true);
  json::Value example;
  if (ban.kind == Ban::Kind::command) {
    example = add_command(rule, ban);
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
    add_to(rule, "except", *exception);
  }
  if (!example.is_null()) rule.set("examples", json::Object{{"match", json::Array{example}}});
  return rule;
}

void add_to(json::Object& rule, std::string_view key, const json::Value& entry) {
  if (rule.find(key) == nullptr) rule.set(key, json::Array());
  json::Array& list = *rule.find(key)->array();
  if (std::find(list.begin(), list.end(), entry) == list.end()) list.push_back(entry);
}

std::string describe_rule(const json::Value& rule) {
  constexpr std::pair<std::string_view, std::string_view> phrases[] = {
      {"any_arg", "with"},     {"env", "with"},      {"writes", "writes to"},
      {"removes", "removing"}, {"reads", "reading"}, {"branch", "on"}};
  std::string words = rule["effect"].text() == "warn"    ? "warn of"
                      : rule["effect"].text() == "block" ? "block"
                                                         : "ask before";
  if (!rule["adds"].is_null()) {
    // An example reads better than a pattern.
    const json::Array& examples = rule["examples"]["match"].items();
    const std::string_view sample =
        examples.empty() ? "" : examples.front()["input"]["content"].text();
    words += text::format(" adding `{}`", sample.empty() ? quoted_list(rule["adds"]) : sample);
  }
  if (!rule["tool"].is_null()) words += text::format(" {}", rule["tool"].text());
  for (const json::Value& word : rule["command"].items()) words += text::format(" {}", word.text());
  for (const auto& [key, phrase] : phrases) {
    if (rule[key].items().empty()) continue;
    const bool only_places = key == "writes" && !rule["adds"].is_null();
    words += text::format(" {} {}", only_places ? "in" : phrase,
                          quoted_list(rule[key], key == "any_arg" ? 1 : 3));
  }
  if (!rule["existing"].is_null()) words += ", once committed";
  return words;
}

}  // namespace babelci::notes
