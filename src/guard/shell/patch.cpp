#include "guard/shell/patch.hpp"

#include "core/text/text.hpp"

namespace babelci::shell {
namespace {

struct Marker {
  std::string_view text;
  Use use = Use::writes;
  Change::Replaces replaces = Change::Replaces::lines;
};

constexpr Marker markers[] = {{"*** Add File:", Use::writes, Change::Replaces::everything},
                              {"*** Update File:"},
                              {"*** Delete File:", Use::removes},
                              {"*** Move to:"}};

/// The path after `--- ` or `+++ `, or "" where the file does not exist.
std::string path_in_header(std::string_view line) {
  std::string_view path = text::trim(line.substr(0, line.find('\t')).substr(3));
  if (path.starts_with("a/") || path.starts_with("b/")) path.remove_prefix(2);
  return std::string(path == "/dev/null" ? "" : path);
}

void add_headers(std::string before, std::string after, std::vector<PatchedFile>& files) {
  if (!before.empty() && before != after) {
    files.push_back({std::move(before), after.empty() ? Use::removes : Use::writes});
  }
  if (!after.empty()) files.push_back({std::move(after)});
}

}  // namespace

std::vector<PatchedFile> patched_files(std::string_view patch) {
  const auto has = [&](std::string_view part) { return patch.find(part) != std::string::npos; };
  // A unified diff may quote the envelope's first line, but cannot do without a numbered hunk.
  const bool enveloped = has("*** Begin Patch") && !has("\n@@ -");
  std::vector<PatchedFile> files;
  std::string_view previous;
  for (const std::string_view line : text::split(patch, '\n')) {
    const std::string_view trimmed = text::trim(line);
    for (const Marker& marker : markers) {
      if (!trimmed.starts_with(marker.text)) continue;
      files.push_back({std::string(text::trim(trimmed.substr(marker.text.size()))),
                       marker.use,
                       {.after = {}, .replaces = marker.replaces}});
    }
    if (!enveloped && line.starts_with("+++ ") && previous.starts_with("--- ")) {
      add_headers(path_in_header(previous), path_in_header(line), files);
    } else if (line.starts_with("rename from ") || line.starts_with("rename to ")) {
      files.push_back({std::string(text::trim(line.substr(line.find(' ', 7))))});
    } else if (!files.empty() && (line.starts_with('+') || line.starts_with('-'))) {
      Change& change = files.back().change;
      std::string& side = line[0] == '+' ? change.after : change.before;
      side.append(line.substr(1)).push_back('\n');
    }
    previous = line;
  }
  return files;
}

Changes one_change(Change change) {
  auto changes = std::make_shared<std::vector<Change>>();
  changes->push_back(std::move(change));
  return changes;
}

}  // namespace babelci::shell
