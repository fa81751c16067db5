#include "core/text/text.hpp"
#include "guard/shell/reading.hpp"

namespace babelci::shell {

std::vector<std::string> patched_files(std::string_view patch) {
  constexpr std::string_view markers[] = {
      "*** Add File:", "*** Update File:", "*** Delete File:", "*** Move to:"};
  const auto has = [&](std::string_view part) { return patch.find(part) != std::string::npos; };
  // A unified diff may quote the envelope's first line, but cannot do without a numbered hunk.
  const bool enveloped = has("*** Begin Patch") && !has("\n@@ -");
  std::vector<std::string> files;
  const auto add_header = [&](std::string_view header) {
    std::string_view path = text::trim(header.substr(0, header.find('\t')));
    if (path.starts_with("a/") || path.starts_with("b/")) path.remove_prefix(2);
    if (!path.empty() && path != "/dev/null") files.emplace_back(path);
  };
  std::string_view previous;
  for (const std::string_view line : text::split(patch, '\n')) {
    const std::string_view trimmed = text::trim(line);
    for (const std::string_view marker : markers) {
      if (trimmed.starts_with(marker))
        files.emplace_back(text::trim(trimmed.substr(marker.size())));
    }
    if (!enveloped && line.starts_with("+++ ") && previous.starts_with("--- ")) {
      add_header(previous.substr(4));
      add_header(line.substr(4));
    }
    if (line.starts_with("rename from ") || line.starts_with("rename to ")) {
      files.emplace_back(text::trim(line.substr(line.find(' ', 7))));
    }
    previous = line;
  }
  return files;
}

}  // namespace babelci::shell
