#include "front/setup/notes.hpp"

#include "core/command/note.hpp"
#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"

namespace babelci::setup {
namespace {

void list_below(const std::string& root, const std::string& folder, int depth,
                std::vector<std::string>& paths) {
  for (const std::string& name : os::names_in(os::join(root, folder))) {
    const std::string path = os::join(folder, name);
    const std::string whole = os::join(root, path);
    if (!os::is_folder(whole)) {
      paths.push_back(path);
    } else if (depth > 0 && !os::link_target(whole) && name != "node_modules" && name != ".git") {
      list_below(root, path, depth - 1, paths);
    }
  }
}

/// What git knows of, and the root's own notes even if it ignores them.
std::vector<std::string> candidates_in(const os::Project& project) {
  constexpr int deepest_without_git = 4;
  std::vector<std::string> arguments{"ls-files",           "-z", "--cached", "--others",
                                     "--exclude-standard", "--"};
  std::vector<std::string> paths;
  for (const std::string_view glob : notes::note_globs()) {
    arguments.push_back(text::format(":(glob)**/{}", glob));
    const std::size_t wild = glob.find("/**");
    if (wild == std::string_view::npos) {
      paths.emplace_back(glob);
    } else {
      list_below(project.root, std::string(glob.substr(0, wild)), deepest_without_git, paths);
    }
  }
  if (const Result<std::string> listed = os::Git(project.root).run(arguments)) {
    for (const std::string_view path : text::split(*listed, '\0')) paths.emplace_back(path);
  } else {
    list_below(project.root, ".", deepest_without_git, paths);
  }
  // A folder with a project of its own has its own contract.
  std::erase_if(paths, [&](const std::string& path) {
    for (std::string folder = os::parent_of(path); folder != "." && folder != "/";
         folder = os::parent_of(folder)) {
      if (os::holds_project(os::join(project.root, folder))) return true;
    }
    return false;
  });
  return paths;
}

}  // namespace

notes::ReadFile note_reader(const os::Project& project) {
  return [root = os::resolve(project.root)](
             const std::string& path) -> Result<std::optional<notes::NoteFile>> {
    const std::string real = os::real_path(os::join(root, path)).value_or("");
    const std::optional<std::string_view> inside = shell::inside(root, real);
    if (!inside || !os::regular_file_size(real, os::Links::follow))
      return std::optional<notes::NoteFile>();
    Result<std::string> text = app::read_note(real);
    if (text) return std::optional(notes::NoteFile{std::string(*inside), *std::move(text)});
    Error error = text.error();
    error.file = *inside;
    return error;
  };
}

ProjectNotes::ProjectNotes(const os::Project& project)
    : found(notes::find_notes(candidates_in(project), note_reader(project))) {
  const app::RealDisk disk;
  const shell::Surroundings around{project.root, project.root, os::environment("HOME").value_or(""),
                                   disk};
  sentences = notes::compile(found.read, around);
  exemptions = notes::exemptions_for(found.read, sentences, around);
}

}  // namespace babelci::setup
