#include "guard/store/snapshot.hpp"

#include "core/base/try.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"

namespace babelci::app {

Result<std::string> run_git_with(const os::Git& git, std::vector<std::string> arguments,
                                 const std::vector<std::pair<std::string, std::string>>& variables,
                                 std::string_view input) {
  const std::string verb = arguments.at(0);
  // A copy is better than none, even if its line endings would not come back as they were.
  arguments.insert(arguments.begin(), {"-c", "core.safecrlf=false"});
  os::Launch launch = git.launch(std::move(arguments));
  launch.environment.insert(launch.environment.end(), variables.begin(), variables.end());
  const os::Finished finished = TRY(os::run(launch, input));
  if (finished.ending.succeeded()) return std::string(text::trim(finished.out));
  return Error{
      text::format("git {} failed: {}", verb, text::split(text::trim(finished.err), '\n')[0])};
}

Result<std::vector<DirtyFile>> dirty_files(const os::Git& git) {
  const std::string status = TRY(git.run({"status", "--porcelain", "-z", "--untracked-files=all",
                                          "--no-renames", "--ignore-submodules=all"}));
  std::vector<DirtyFile> files;
  for (const std::string_view entry : text::split(status, '\0')) {
    if (entry.size() < 4 || entry.ends_with('/')) continue;
    const bool is_untracked = entry.starts_with("??");
    files.push_back({std::string(entry.substr(3)), is_untracked,
                     !is_untracked && entry[0] != ' ' && entry[1] != ' '});
  }
  return files;
}

bool are_untracked_storable(const os::Git& git, const std::vector<DirtyFile>& files) {
  std::size_t files_left = 10'000;
  std::size_t bytes_left = std::size_t{100} << 20U;
  for (const DirtyFile& file : files) {
    if (!file.is_untracked) continue;
    const std::size_t size =
        os::regular_file_size(os::join(git.folder(), file.path), os::Links::stop).value_or(0);
    if (files_left-- == 0 || size > bytes_left) return false;
    bytes_left -= size;
  }
  return true;
}

Result<std::string> write_snapshot(const os::Git& git, const std::string& head,
                                   const std::vector<DirtyFile>& files) {
  const os::ScratchFolder folder = TRY(os::ScratchFolder::create());
  const auto run = [&](std::vector<std::string> arguments, std::string_view input = {}) {
    return run_git_with(git, std::move(arguments), {{"GIT_INDEX_FILE", folder.path() + "/index"}},
                        input);
  };
  std::string paths;
  for (const DirtyFile& file : files) paths.append(file.path).push_back('\0');
  if (!head.empty()) TRY(run({"read-tree", head}));
  TRY(run({"update-index", "--no-split-index", "--add", "--remove", "--replace", "-z", "--stdin"},
          paths));
  return run({"write-tree"});
}

Result<std::string> write_staged(const os::Git& git, const std::string& index_file) {
  const os::ScratchFolder folder = TRY(os::ScratchFolder::create());
  const std::string copy = folder.path() + "/index";
  TRY(os::write_atomically(copy, TRY(os::read_file(index_file))));
  return run_git_with(git, {"write-tree"}, {{"GIT_INDEX_FILE", copy}});
}

}  // namespace babelci::app
