#include "guard/notes/sources.hpp"

#include <algorithm>
#include <set>

#include "core/base/glob.hpp"
#include "core/markdown/blocks.hpp"
#include "core/text/text.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {
namespace {

constexpr std::string_view note_names[] = {".claude/CLAUDE.md",
                                           "AGENTS.md",
                                           "CLAUDE.md",
                                           "GEMINI.md",
                                           ".cursorrules",
                                           ".github/copilot-instructions.md",
                                           ".cursor/rules/**/*.md*",
                                           ".claude/rules/**/*.md"};

/// Their notes are other projects', or samples.
constexpr std::string_view foreign_folders =
    "node_modules vendor third_party testdata fixtures __fixtures__ templates worktrees";

/// The folder that a note speaks for. Empty for a file that is no note.
std::optional<std::string> folder_of(std::string_view path) {
  for (std::size_t start = 0;;) {
    for (const std::string_view name : note_names) {
      if (glob::matches_path(name, path.substr(start)))
        return std::string(path.substr(0, start == 0 ? 0 : start - 1));
    }
    const std::size_t slash = path.find('/', start);
    if (slash == std::string_view::npos ||
        shell::listed(foreign_folders, path.substr(start, slash - start)))
      return std::nullopt;
    start = slash + 1;
  }
}

/// Front matter can keep a rule file to certain files, or to when the agent asks for it.
Reach reach_of(std::string_view text) {
  if (!text.starts_with("---")) return Reach::always;
  const std::string_view matter = text.substr(0, text.find("\n---"));
  const auto value_of = [&](std::string_view key) -> std::optional<std::string> {
    const std::size_t at = matter.find(text::format("\n{}:", key));
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view rest = matter.substr(at + key.size() + 2);
    std::string value(text::trim(rest.substr(0, rest.find('\n'))));
    std::erase_if(value, [](char c) { return c == '"' || c == '\'' || c == '[' || c == ']'; });
    return value;
  };
  const bool fits_all = shell::listed("* ** **/*", value_of("globs").value_or("none"));
  const bool is_kept_back = value_of("alwaysApply") == "false" || value_of("paths");
  return is_kept_back && !fits_all ? Reach::sometimes : Reach::always;
}

void add_imports(markdown::Blocks blocks, std::vector<std::string>& imports) {
  for (const markdown::Block& block : blocks) {
    if (block.type == markdown::Block::Type::code) continue;
    bool in_code = false;
    for (std::string_view word : text::split(block.text, ' ')) {
      if (word.starts_with('(')) word.remove_prefix(1);
      const std::string_view path = word.substr(0, word.find_last_not_of(".,;:)") + 1);
      const std::string_view name = shell::base_name(path);
      const std::size_t dot = name.rfind('.');
      const bool is_prose = dot == std::string_view::npos ||
                            shell::listed(".md .mdc .markdown .txt", name.substr(dot));
      if (!in_code && path.size() > 1 && path[0] == '@' && is_prose)
        imports.emplace_back(path.substr(1));
      in_code = in_code != (std::count(word.begin(), word.end(), '`') % 2 == 1);
    }
    add_imports(block.children, imports);
  }
}

struct Pending {
  std::string path;
  std::string folder;
  Reach reach = Reach::always;
};

}  // namespace

std::span<const std::string_view> note_globs() { return note_names; }

std::vector<std::string> imports_in(std::string_view text) {
  std::vector<std::string> imports;
  if (text.find('@') != std::string_view::npos) add_imports(markdown::read(text), imports);
  return imports;
}

Notes find_notes(std::vector<std::string> paths, const ReadFile& read_file) {
  std::vector<Pending> pending;
  for (std::string& path : paths) {
    if (std::optional<std::string> folder = folder_of(path))
      pending.push_back({std::move(path), std::move(*folder)});
  }
  std::sort(pending.begin(), pending.end(), [](const Pending& a, const Pending& b) {
    return std::tuple(a.folder, a.path.starts_with('.'), a.path) <
           std::tuple(b.folder, b.path.starts_with('.'), b.path);
  });
  Notes notes;
  std::set<std::string> tried;
  std::set<std::string> seen;
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < pending.size(); ++i) {
    const Pending next = pending[i];
    if (!tried.insert(next.path).second) continue;
    const Result<std::optional<NoteFile>> file = read_file(next.path);
    if (!file) notes.unread.push_back(file.error());
    if (!file || !*file || !seen.insert((*file)->real_path).second) continue;
    const auto& [real_path, text] = **file;
    bytes += text.size();
    if (notes.read.size() == most_notes || bytes > most_bytes_of_notes) {
      notes.unread.push_back(
          {.message = "it and later notes are beyond the limit of 500 notes, or 4 MiB in all",
           .hint = "Shorten or remove some.",
           .file = next.path});
      break;
    }
    const Reach reach = std::max(next.reach, reach_of(text));
    notes.read.push_back({real_path, next.folder, read_note(text, reach)});
    // What holds for the moment in a prompt is, in a note, one step of a recipe.
    for (Prohibition& one : notes.read.back().contents.prohibitions)
      std::erase_if(one.bans, [](const Ban& ban) { return ban.is_for_now; });
    for (const std::string& name : imports_in(text)) {
      if (name.starts_with('/') || name.starts_with('~')) continue;
      // Below a stand-in root, a path that climbs out of the project shows as one.
      const std::string path = shell::normalise(text::format("/project/{}/../{}", next.path, name));
      if (const auto inside = shell::inside("/project", path))
        pending.push_back({std::string(*inside), next.folder, reach});
    }
  }
  return notes;
}

}  // namespace babelci::notes
