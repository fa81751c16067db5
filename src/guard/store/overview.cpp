#include "guard/store/overview.hpp"

#include "core/base/try.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "guard/report/standing.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::app {
namespace {

Result<std::optional<guard::Standing>> standing_in(const os::Project& project) {
  std::optional<ProjectGuard> found = TRY(ProjectGuard::find(project, project.root));
  if (!found) return std::optional<guard::Standing>();
  return std::optional(TRY(found->standing()));
}

/// True the first time for each matter. What cannot be noted is not said, or it would nag.
bool is_news(const os::Memory& memory, const std::string& matter) {
  const std::string path = memory.shared("told");
  const std::string line = crypto::sha256(matter).hex().substr(0, 16) + "\n";
  const Result<std::string> told = os::read_file(path);
  if (told && told->find(line) != std::string::npos) return false;
  return memory.create() && os::append_line(path, line);
}

}  // namespace

bool has_contract(const os::Project& project) {
  const Result<std::optional<ProjectGuard>> found = ProjectGuard::find(project, project.root);
  return !found || found->has_value();
}

GuardOverview guard_overview(const os::Project& project) {
  const Result<std::optional<guard::Standing>> standing = standing_in(project);
  if (!standing) {
    const std::string error = describe(standing.error());
    return {{error}, text::printable(standing.error().hint), json::Object{{"error", error}}};
  }
  if (!*standing) return {{"There is no rulebook, so nothing is enforced."}, ""};
  return {report::standing_overview(**standing), report::next_step(**standing),
          report::standing_json(**standing)};
}

std::vector<std::string> guard_notes(const os::Project& project) {
  const Result<std::optional<guard::Standing>> standing = standing_in(project);
  if (!standing) return {"The guard's state cannot be read: " + describe(standing.error())};
  return *standing ? report::standing_notes(**standing) : std::vector<std::string>();
}

std::string take_news(const ProjectGuard& project) {
  const Contracts& contracts = project.contracts();
  std::vector<std::string> lines;
  for (const Error& error : project.unmerged()) {
    if (is_news(project.memory(), describe(error)))
      lines.push_back(text::format("babelci: {}. {}", describe(error), error.hint));
  }
  if (contracts.footing == guard::Footing::authorized ||
      contracts.footing == guard::Footing::blocks_everything)
    return text::join(lines, "\n");

  remember_heads_contract(project.memory(), contracts);
  if (is_news(project.memory(),
              contracts.on_disk ? contracts.on_disk->digest : contracts.source.text)) {
    const std::string damage = contracts.damage ? describe(*contracts.damage) + ". " : "";
    lines.push_back(text::format("babelci: {}{} {}", damage,
                                 report::footing_text(contracts.footing),
                                 report::footing_cure(contracts.footing)));
  }
  return text::join(lines, "\n");
}

}  // namespace babelci::app
