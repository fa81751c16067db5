#include "guard/store/changed_files.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/os/system.hpp"
#include "guard/store/snapshot.hpp"

namespace babelci::app {

WatchedFiles::WatchedFiles(std::vector<guard::Rule> rules, const std::string& top,
                           const std::string& root)
    : rules_(std::move(rules)),
      git_(top),
      surroundings_{root, root, os::environment("HOME").value_or(""), disk_} {}

Result<std::string> WatchedFiles::snapshot(const std::string& head) {
  std::vector<DirtyFile> files = TRY(dirty_files(git_));
  std::erase_if(files, [&](const DirtyFile& file) {
    return !guard::watches(rules_, shell::beneath(git_.folder(), file.path), paths_);
  });
  if (!are_untracked_storable(git_, files)) {
    std::erase_if(files, [](const DirtyFile& file) { return file.is_untracked; });
  }
  if (files.empty() && !head.empty()) return head;
  return write_snapshot(git_, head, files);
}

Result<std::vector<guard::ChangedFile>> WatchedFiles::changes(const std::string& from,
                                                              const std::string& to) {
  if (from == to) return std::vector<guard::ChangedFile>();
  const auto watched_in = [&](std::string_view diff) {
    std::vector<guard::ChangedFile> files = guard::read_diff(diff, git_.folder());
    std::erase_if(files, [&](const guard::ChangedFile& file) {
      return !guard::watches(rules_, file.path, paths_);
    });
    return files;
  };
  // Names come first: the text of other files may be large, or missing from a partial clone.
  std::vector<guard::ChangedFile> files =
      watched_in(TRY(git_.run({"diff-tree", "-r", "-z", "--raw", from, to})));
  if (files.empty()) return files;
  std::vector<std::string> arguments{"diff-tree", "-r", "-z", "--raw", "-p",
                                     "-U0",       "-M", from, to,      "--"};
  constexpr std::size_t most_named = 500;
  for (std::size_t i = 0; files.size() <= most_named && i < files.size(); ++i) {
    arguments.push_back(":(literal)" + std::string(*shell::inside(git_.folder(), files[i].path)));
  }
  return watched_in(TRY(git_.run(std::move(arguments))));
}

std::vector<guard::Breach> WatchedFiles::breaches_in(const std::vector<guard::ChangedFile>& files) {
  return guard::breaches_in(files, rules_, paths_);
}

}  // namespace babelci::app
