#include "core/os/letter_case.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <vector>

#include "core/os/path.hpp"
#include "core/text/text.hpp"

namespace babelci::os {
namespace {

std::string with_last_name_swapped(std::string path) {
  for (std::size_t at = path.rfind('/') + 1; at < path.size(); ++at) {
    if (const int lower = path[at] | ' '; lower >= 'a' && lower <= 'z') path[at] ^= ' ';
  }
  return path;
}

bool are_one_entry(const std::string& one, const std::string& other) {
  struct stat first {};
  struct stat second {};
  return ::lstat(one.c_str(), &first) == 0 && ::lstat(other.c_str(), &second) == 0 &&
         first.st_ino == second.st_ino && first.st_dev == second.st_dev;
}

}  // namespace

bool ignores_case(std::string path) {
  for (; path.size() > 1; path = parent_of(path)) {
    const std::string swapped = with_last_name_swapped(path);
    if (swapped != path && exists(path)) return exists(swapped);
  }
  return false;
}

std::optional<std::string> stored_name(const std::string& path) {
  // On other disks this one failed call is all that it costs.
  const std::string swapped = with_last_name_swapped(path);
  if (swapped == path || !exists(swapped) || !exists(path)) return std::nullopt;

  const std::string folder = parent_of(path);
  const std::string name = path.substr(path.rfind('/') + 1);
  // A command may name thousands of files in one folder.
  thread_local std::map<std::string, std::vector<std::string>> listings;
  std::vector<std::string>& names = listings[folder];
  if (std::binary_search(names.begin(), names.end(), name)) return std::nullopt;
  names = names_in(folder);
  if (std::binary_search(names.begin(), names.end(), name)) return std::nullopt;

  const std::string lower = text::ascii_lower(name);
  auto found = std::find_if(names.begin(), names.end(), [&](const std::string& one) {
    return text::ascii_lower(one) == lower;
  });
  // Beyond ASCII, only the disk knows which names it takes for one.
  if (found == names.end()) {
    found = std::find_if(names.begin(), names.end(), [&](const std::string& one) {
      return are_one_entry(join(folder, one), path);
    });
  }
  return found == names.end() ? std::nullopt : std::optional(*found);
}

}  // namespace babelci::os
