#include "guard/shell/switches.hpp"

#include "guard/shell/git.hpp"

namespace babelci::shell {

std::string Switches::repository_of(const std::string& folder) const {
  const std::string top = folder.empty() ? "" : surroundings_.facts().top(folder);
  return top.empty() ? folder : top;
}

/// The branch that a command switches to, if it does. "-" is the previous one.
std::optional<std::string> Switches::destination(Args argv, const std::string& folder) const {
  const std::string_view program = program_name(argv[0].text);
  if (program == "gh" && argv.size() > 2 && argv[2].text == "checkout") return "";
  if (program != "git") return std::nullopt;
  const GitCall call(after(argv, 1));
  if (!listed("switch checkout branch", call.verb)) return std::nullopt;
  constexpr std::string_view creating = "-b -B -c -C --create --force-create --orphan";
  const Options options(call.rest, creating);
  const auto named = [](const Arg& name) { return name.computed() ? "" : name.text; };
  if (call.verb == "branch") {
    if (!options.has("-m -M --move") || options.operands.size() != 1) return std::nullopt;
    return named(options.operands[0]);
  }
  if (const Arg* const name = options.value(creating)) return named(*name);
  if (options.has("-d --detach")) return "";
  if (options.operands.size() != 1) return std::nullopt;
  const std::string name = named(options.operands[0]);
  if (options.has("-t --track")) return name.substr(name.find('/') + 1);
  if (call.verb == "switch" || name.empty()) return name;
  const bool is_path =
      !after_dashes(call.rest).value_or(Args()).empty() || has_wildcard(name) ||
      surroundings_.disk.kind(beneath(call.folder_from(folder), name)) != Disk::Kind::absent;
  return is_path || name == "HEAD" ? std::nullopt : std::optional(name);
}

void Switches::follow(Args argv, const std::string& folder) {
  std::optional<std::string> branch = destination(argv, folder);
  if (!branch) return;
  const std::string place = acting_folder(argv, folder);
  const auto [entry, is_first] = positions_.try_emplace(repository_of(place));
  Position& position = entry->second;
  if (*branch == "-" && position.previous) {
    branch = position.previous;
  } else if (*branch == "-") {
    branch = surroundings_.facts().branch(
        place, is_first ? Workspace::Branch::previous : Workspace::Branch::current);
  }
  if (!is_first) position.previous = std::move(position.branch);
  position.branch = std::move(*branch);
}

std::optional<std::string> Switches::branch_for(Args argv, const std::string& folder) const {
  if (positions_.empty()) return std::nullopt;
  const auto found = positions_.find(repository_of(acting_folder(argv, folder)));
  return found == positions_.end() ? std::nullopt : std::optional(found->second.branch);
}

std::string Switches::current(const std::string& folder) const {
  if (const std::optional<std::string> branch = branch_for({}, folder)) return *branch;
  return surroundings_.facts().branch(folder, Workspace::Branch::current);
}

}  // namespace babelci::shell
