#include "core/os/own_program.hpp"

#include <unistd.h>

#include "core/base/try.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"

namespace babelci::os {
namespace {

/// In a package manager's cache or environment, which is on PATH only for a while.
bool is_transient(const std::string& program) {
  const std::string prefix = parent_of(parent_of(program));
  return program.find("/node_modules/") != std::string::npos ||
         exists(join(prefix, "pyvenv.cfg")) || exists(join(prefix, "conda-meta"));
}

bool have_same_bytes(const std::string& one, const std::string& other) {
  if (regular_file_size(one, Links::follow) != regular_file_size(other, Links::follow))
    return false;
  const Result<std::string> first = read_file(one);
  const Result<std::string> second = read_file(other);
  return first && second && *first == *second;
}

}  // namespace

std::optional<std::string> find_program(std::string_view name) {
  const std::string folders =
      name.find('/') == std::string_view::npos ? environment("PATH").value_or("/usr/bin:/bin") : "";
  for (const std::string_view folder : text::split(folders, ':')) {
    std::string path = join(folder, name);
    if (::access(path.c_str(), X_OK) == 0 && !is_folder(path)) return path;
  }
  return std::nullopt;
}

std::optional<std::string> spare_path() {
  const std::optional<std::string> home = environment("HOME");
  return home ? std::optional(join(*home, spare_program.substr(2))) : std::nullopt;
}

bool needs_spare() {
  const std::optional<std::string> self = executable_path();
  const std::optional<std::string> spare = spare_path();
  if (!self || !spare) return false;
  if (exists(*spare)) return !have_same_bytes(*self, *spare);
  return is_transient(*self) || !find_program("babelci");
}

Status keep_spare() {
  const std::string spare = spare_path().value();
  const std::string bytes = TRY(read_file(executable_path().value()));
  TRY(make_folders(parent_of(spare)));
  // A link there must not lead the write into another installation.
  if (link_target(spare)) TRY(remove_file(spare));
  return write_atomically(spare, bytes, {.mode = 0755});
}

}  // namespace babelci::os
