#include "front/hooks/loaded_notes.hpp"

#include "core/command/note.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "guard/notes/sources.hpp"
#include "guard/shell/paths.hpp"
#include "handoff/author/import.hpp"

namespace babelci::hooks {

std::set<std::string, std::less<>> loaded_statements(const Occasion& occasion,
                                                     const os::Project& project) {
  // A host may cut a longer note, and some subagents get none.
  constexpr std::size_t longest_loaded = 32 << 10;
  constexpr std::size_t most_loaded = 20;
  const Moment moment = subscription_to(occasion.host, occasion.event.name)->moment;
  const bool is_for_subagent = occasion.event.is_from_subagent() ||
                               moment == Moment::subagent_start || moment == Moment::before_tool;
  const std::string& start = occasion.origin.empty() ? occasion.folder : occasion.origin;
  if (is_for_subagent || !shell::inside(project.root, start)) return {};
  std::vector<std::string> paths;
  for (const std::string_view name : text::split(occasion.host.places.notes, ' '))
    paths.push_back(os::join(project.root, name));
  std::set<std::string, std::less<>> statements;
  for (std::size_t i = 0; i < std::min(paths.size(), most_loaded); ++i) {
    if (os::regular_file_size(paths[i], os::Links::follow).value_or(longest_loaded) >=
        longest_loaded)
      continue;
    const Result<std::string> note = app::read_note(paths[i]);
    if (!note) continue;
    for (author::Proposal& proposal : author::propose(*note))
      statements.insert(std::move(proposal.text));
    if (!occasion.host.places.follows_imports) continue;
    for (const std::string& name : notes::imports_in(*note)) {
      const std::string path = shell::normalise(os::join(os::parent_of(paths[i]), name));
      if (shell::inside(project.root, path)) paths.push_back(path);
    }
  }
  return statements;
}

}  // namespace babelci::hooks
