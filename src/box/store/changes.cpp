#include "box/store/changes.hpp"

#include <map>

#include "core/base/try.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

using box::ChangedFile;
using Change = ChangedFile::Change;
using Changes = std::map<std::string, Change>;

Result<std::vector<std::string>> fields_of(const os::Git& git, std::vector<std::string> arguments) {
  const std::string listing = TRY(git.run(std::move(arguments)));
  std::vector<std::string> fields;
  for (const std::string_view field : text::split(listing, '\0')) {
    if (!field.empty()) fields.emplace_back(field);
  }
  return fields;
}

Result<std::vector<ChangedFile>> examined(const os::Git& git, const Changes& changes,
                                          const std::optional<std::string>& commit) {
  std::vector<ChangedFile> files;
  for (const auto& [path, change] : changes) {
    ChangedFile& file = files.emplace_back(ChangedFile{path, change});
    const std::string place = os::join(git.folder(), path);
    if (change == Change::removed || !os::regular_file_size(place, os::Links::stop)) continue;
    // A model's weights may pass the limit, and must not keep the other files from being checked.
    const std::string bytes = TRY(os::read_tail(place, 0, limits::document_bytes)).bytes;
    file.content = box::examine(bytes);
    if (!file.content.credentials.empty() && change == Change::modified && commit) {
      const std::string before = TRY(git.run({"cat-file", "blob", *commit + ":./" + path}));
      file.content = box::examine(bytes, before);
    }
  }
  return files;
}

}  // namespace

Result<std::vector<ChangedFile>> files_changed_since(const os::Git& git,
                                                     const std::optional<std::string>& commit) {
  Changes changes;
  std::vector<std::string> listing{"ls-files", "-z", "--others", "--exclude-standard"};
  if (commit) {
    const std::vector<std::string> fields = TRY(fields_of(
        git, {"diff", "--name-status", "-z", "--no-renames", "--relative", *commit, "--"}));
    for (std::size_t i = 0; i + 1 < fields.size(); i += 2) {
      changes[fields[i + 1]] = fields[i] == "A"   ? Change::added
                               : fields[i] == "D" ? Change::removed
                                                  : Change::modified;
    }
  } else {
    listing.emplace_back("--cached");
  }
  const std::vector<std::string> untracked = TRY(fields_of(git, listing));
  for (const std::string& path : untracked) changes.emplace(path, Change::added);
  return examined(git, changes, commit);
}

Result<std::vector<ChangedFile>> tracked_files(const os::Git& git) {
  Changes changes;
  const std::vector<std::string> paths = TRY(fields_of(git, {"ls-files", "-z"}));
  for (const std::string& path : paths) changes.emplace(path, Change::modified);
  std::vector<ChangedFile> files = TRY(examined(git, changes, std::nullopt));
  for (ChangedFile& file : files) file.content.empty = false;  // Nothing emptied it.
  return files;
}

}  // namespace babelci::app
