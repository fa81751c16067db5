#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/own_program.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/init.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::app {
namespace {

constexpr std::string_view attributes_file = ".gitattributes";
constexpr std::string_view driver_attribute = " merge=babelci";

Result<std::string> read_attributes(const os::Project& project) {
  const std::string path = project.file(attributes_file);
  return os::exists(path) ? os::read_file(path) : std::string();
}

std::string with_driver(std::string lines) {
  for (const std::string_view name : merged_files) {
    const std::string line = text::format("{}{}", name, driver_attribute);
    if (lines.find(line) != std::string::npos) continue;
    if (!lines.empty() && !lines.ends_with('\n')) lines += '\n';
    lines += line + "\n";
  }
  return lines;
}

bool is_configured(const os::Project& project) {
  return os::Git(project.root).ask({"config", "--local", "merge.babelci.driver"}).has_value();
}

}  // namespace

Status register_merge_driver(const os::Project& project) {
  const os::Git git = TRY(os::Git::open(project.root));
  const std::string lines = TRY(read_attributes(project));
  if (with_driver(lines) != lines)
    TRY(os::write_atomically(project.file(attributes_file), with_driver(lines)));
  TRY(git.run({"config", "merge.babelci.name", "babelci: merges handoffs by id"}));
  TRY(git.run({"config", "merge.babelci.driver",
               text::format("{}babelci merge %O %A %B", os::with_spare_path)}));
  return {};
}

bool has_merge_driver(const os::Project& project) {
  const Result<std::string> lines = read_attributes(project);
  return lines && with_driver(*lines) == *lines && is_configured(project);
}

bool names_merge_driver(const os::Project& project) {
  const Result<std::string> lines = read_attributes(project);
  return lines && lines->find(driver_attribute) != std::string::npos;
}

Status remove_merge_driver(const os::Project& project) {
  const os::Git git(project.root);
  const std::string others =
      git.ask({"ls-files", "--", ":(top,glob)**/.babel/.gitattributes", ":(exclude).babel"})
          .value_or("");
  if (others.empty() && is_configured(project))
    TRY(git.run({"config", "--local", "--remove-section", "merge.babelci"}));
  std::string kept;
  const std::string lines = TRY(read_attributes(project));
  for (const std::string_view line : text::split(lines, '\n')) {
    if (!text::trim(line).empty() && !text::trim(line).ends_with(driver_attribute))
      kept.append(line).append("\n");
  }
  const std::string path = project.file(attributes_file);
  return kept.empty() ? os::remove_file(path) : os::write_atomically(path, kept);
}

}  // namespace babelci::app
