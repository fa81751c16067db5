#include "guard/rules/naming.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/shell/effects.hpp"

namespace babelci::guard {
namespace {

std::string_view verb_for(const shell::Access& access, bool names_file) {
  if (access.use == shell::Use::copies) return "Copying";
  if (shell::is_read(access.use))
    return access.selection && !names_file ? "Reading files in" : "Reading";
  if (access.tree || (access.use == shell::Use::removes && (names_file || !access.selection))) {
    return "Removing";
  }
  return access.selection && !names_file ? "Changing files in" : "Writing";
}

void describe_cleaning(shell::Args arguments, Save& save) {
  const shell::Options options(arguments, "-e --exclude");
  const std::vector<shell::Arg> patterns = options.values("-e --exclude");
  const auto listing = [&](std::vector<std::string> words) {
    words.emplace_back("--");
    for (const shell::Arg& path : options.operands)
      words.push_back(path.computed() ? "." : path.text);
    return words;
  };
  // It takes what the patterns leave, but with -X what they match.
  std::vector<std::string> taken;
  if (!options.has("-x")) taken.emplace_back("--exclude-standard");
  if (options.has("-X")) taken.emplace_back("--ignored");
  for (const shell::Arg& pattern : patterns) {
    if (!pattern.computed()) taken.push_back("--exclude=" + pattern.text);
  }
  const bool takes_folders = options.has("-d") || !options.operands.empty();
  if (takes_folders && options.values("-f --force").size() > 1) save.repositories = listing(taken);
  if (options.has("-X")) {
    save.target = Save::Target::ignored;
  } else if (options.has("-x")) {
    taken = {"--exclude-standard", "--ignored"};
    for (const shell::Arg& pattern : patterns) taken.push_back("--exclude=!" + pattern.text);
  } else {
    return;
  }
  taken.emplace_back("--directory");
  save.ignored = listing(taken);
  save.spares_folders = !takes_folders;
}

}  // namespace

std::string name_of(const Hit& hit, const Rule& rule, const Subject& subject) {
  if (hit.access == nullptr) {
    const std::string setting = rule.env.empty() ? "" : " with the variables that are set for it";
    return "`" + subject.summary(hit.step) + "`" + setting;
  }
  const shell::Access& access = *hit.access;
  if (!access.if_unset.empty()) {
    return text::format("Removing {}, which is all of / if the variable is unset,",
                        text::excerpt(access.if_unset));
  }
  const std::string path = subject.paths.shown(hit.file.empty() ? access.path : hit.file);
  if (hit.pattern.empty()) return text::format("{} {}", verb_for(access, !hit.file.empty()), path);
  // The line itself could hold a secret.
  constexpr std::size_t longest_shown = 40;
  const std::string line =
      hit.pattern.size() > longest_shown
          ? "such a line"
          : text::format("a line that matches `{}`", text::printable(hit.pattern));
  return rule.adds.empty() ? text::format("Taking {} out of {}", line, path)
                           : text::format("Adding {} to {}", line, path);
}

Save save_for(const Hit& hit, const Rule& rule, const Subject& subject, const std::string& folder) {
  Save save{rule.id, subject.summary(hit.step), folder, Save::Target::untracked};
  if (hit.step == nullptr) return save;
  const shell::Args argv = hit.step->argv;
  save.folder = shell::acting_folder(argv, hit.step->folder);
  if (!argv.empty() && shell::program_name(argv[0].text) == "git") {
    const shell::GitCall call(shell::after(argv, 1));
    const std::vector<shell::Arg> operands = shell::Options(call.rest, "").operands;
    if (call.verb == "stash") {
      save.target = Save::Target::stashes;
    } else if (shell::listed("worktree submodule", call.verb) && operands.size() > 1) {
      save.folder = shell::Folder{save.folder}.entered(operands[1]).path;
    } else if (call.verb == "clean") {
      describe_cleaning(call.rest, save);
    } else {
      save.target = Save::Target::changes;
    }
  }
  // Saving costs little, and the call most likely stays in the repository that it starts in.
  if (save.folder.empty()) save.folder = folder;
  return save;
}

}  // namespace babelci::guard
