#include <charconv>

#include "core/text/text.hpp"
#include "guard/rules/breaches.hpp"

namespace babelci::guard {
namespace {

std::string_view take_field(std::string_view& rest) {
  const std::string_view field = rest.substr(0, rest.find('\0'));
  rest.remove_prefix(std::min(field.size() + 1, rest.size()));
  return field;
}

/// The first line of the new side of a hunk such as `@@ -3,2 +4 @@`.
std::size_t start_of_hunk(std::string_view header) {
  header.remove_prefix(header.find('+') + 1);
  std::size_t number = 0;
  std::from_chars(header.data(), header.data() + header.size(), number);
  return number;
}

}  // namespace

// The names come from the raw part, where nothing is quoted. The patches follow in the same order.
std::vector<ChangedFile> read_diff(std::string_view diff, const std::string& top) {
  using Kind = ChangedFile::Kind;
  std::vector<ChangedFile> files;
  std::vector<std::size_t> patch_owners;
  while (diff.starts_with(':')) {
    const std::string_view fields = take_field(diff);
    const std::string_view status = fields.substr(fields.rfind(' ') + 1, 1);
    if (status == "R") files.push_back({shell::beneath(top, take_field(diff)), Kind::moved_away});
    const Kind kind = status == "A" || status == "R" ? Kind::added
                      : status == "D"                ? Kind::removed
                                                     : Kind::changed;
    // A change of type is shown as a removal and an addition.
    patch_owners.insert(patch_owners.end(), status == "T" ? 2 : 1, files.size());
    files.push_back({shell::beneath(top, take_field(diff)), kind});
  }
  if (diff.starts_with('\0')) diff.remove_prefix(1);

  std::size_t patches = 0;
  std::optional<std::size_t> number;  // Empty in a patch's head.
  for (std::string_view line : text::split(diff, '\n')) {
    if (line.starts_with("diff --git ")) {
      ++patches;
      number.reset();
    }
    if (line.starts_with("@@ ")) number = start_of_hunk(line);
    if (!number || patches == 0 || patches > patch_owners.size()) continue;
    if (line.ends_with('\r')) line.remove_suffix(1);
    ChangedFile& file = files[patch_owners[patches - 1]];
    if (line.starts_with('+')) file.added.push_back({(*number)++, std::string(line.substr(1))});
    if (line.starts_with('-')) file.removed.push_back({*number, std::string(line.substr(1))});
  }
  return files;
}

}  // namespace babelci::guard
