#include "core/os/project_files.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
#include "core/json/lenient.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"

namespace babelci::os {
namespace {

/// Lists an edit's files once their new contents are all on the disk. From then on the edit counts
/// as made, and whoever finds the list finishes it.
constexpr std::string_view plan_file = "state/edit/plan.json";
constexpr std::string_view plan_schema = "babel-edit-plan/1";
/// Git ignores it, and only the writer that holds the lock uses it.
constexpr std::string_view work_folder = "state/edit";

constexpr std::string_view staged_prefix = "new-";

/// A lock does not know its own process, so a writer that read would wait for itself.
thread_local int writers_open = 0;

std::string staged_path(const Project& project, std::string_view name) {
  return join(project.file(work_folder), std::string(staged_prefix).append(name));
}

bool has_work_folder(const Project& project) {
  return project.state_folder() && make_folders(project.file(work_folder));
}

std::string fingerprint(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  return bytes ? crypto::sha256(*bytes).hex() : "";
}

Status put_in_place(const Project& project, const std::string& name,
                    const std::optional<std::string>& bytes) {
  const std::string path = project.file(name);
  if (!bytes) return remove_file(path);
  // A link may lead to another disk, where a draft has to lie beside its file.
  const bool drafts_apart = !link_target(path) && has_work_folder(project);
  return write_atomically(path, *bytes,
                          {.draft_folder = drafts_apart ? project.file(work_folder) : ""});
}

/// Removes what killed writers left. Only a writer may, since no other is then at work.
void sweep(const Project& project) {
  const std::string work = project.file(work_folder);
  // It could be a link to a folder of the user's.
  for (const std::string& name : names_in(work)) {
    if (is_draft_name(name) || (name.starts_with(staged_prefix) && name.ends_with(".json")))
      static_cast<void>(remove_file(join(work, name)));
  }
  for (const std::string& name : names_in(project.path(".babel"))) {
    if (is_draft_name(name)) static_cast<void>(remove_file(project.file(name)));
  }
}

/// A plan can arrive with a clone, and so can a link that would lead it to any file of the user's.
bool is_projects_own(const Project& project, std::string_view name) {
  constexpr std::string_view own[] = {"handoff.json", "expect.json", "receipt.json", "intent.json",
                                      "boxes.json"};
  const std::optional<std::string> real = real_path(project.file(name));
  return std::find(std::begin(own), std::end(own), name) != std::end(own) &&
         (!real || real->ends_with("/" + std::string(name)));
}

Status finish_edit(const Project& project) {
  const std::string path = project.file(plan_file);
  if (!exists(path)) return {};
  const Result<json::Value> plan = json::parse(TRY(read_file(path)));
  if (!plan || (*plan)["schema"].text() != plan_schema) {
    return Error{.message = "an unfinished edit cannot be read",
                 .hint = "Remove this file, then run `babelci verify`.",
                 .file = path};
  }
  const json::Array& files = (*plan)["files"].items();
  // If git or a person has changed a file since, the edit no longer fits, and theirs stands.
  const bool still_fits = std::all_of(files.begin(), files.end(), [&](const json::Value& file) {
    const std::string_view name = file["name"].text();
    if (!is_projects_own(project, name)) return false;
    const std::string now = fingerprint(project.file(name));
    return now == file["before"].text() || now == file["after"].text();
  });
  for (const json::Value& file : files) {
    const std::string name = json::text_of(file["name"]);
    if (!still_fits || fingerprint(project.file(name)) == file["after"].text()) continue;
    std::optional<std::string> bytes;
    if (!file["after"].text().empty()) bytes = TRY(read_file(staged_path(project, name)));
    TRY(put_in_place(project, name, bytes));
  }
  return remove_file(path);
}

Status plan_edit(const Project& project, const std::vector<FileEdit>& edits) {
  json::Array files;
  for (const FileEdit& edit : edits) {
    if (edit.bytes) TRY(write_atomically(staged_path(project, edit.name), *edit.bytes));
    files.emplace_back(
        json::Object{{"name", edit.name},
                     {"before", fingerprint(project.file(edit.name))},
                     {"after", edit.bytes ? crypto::sha256(*edit.bytes).hex() : ""}});
  }
  return write_atomically(project.file(plan_file),
                          json::pretty(json::Object{{"schema", plan_schema}, {"files", files}}));
}

/// Applies the edits, and puts the old contents back if one of them fails.
Status apply_or_undo(const Project& project, const std::vector<FileEdit>& edits) {
  std::vector<FileEdit> undo;
  for (const FileEdit& edit : edits) {
    Result<std::string> old = read_file(project.file(edit.name));
    const Status placed = put_in_place(project, edit.name, edit.bytes);
    if (placed) {
      undo.push_back({edit.name, old ? std::optional(*std::move(old)) : std::nullopt});
      continue;
    }
    // Where even that fails, the plan stays, and the next command finishes the edit.
    for (const FileEdit& back : undo) TRY(put_in_place(project, back.name, back.bytes));
    static_cast<void>(remove_file(project.file(plan_file)));
    return placed;
  }
  return remove_file(project.file(plan_file));
}

}  // namespace

Result<Descriptor> lock_for_reading(const Project& project) {
  const std::string folder = project.path(".babel");
  if (writers_open > 0) return Descriptor();
  for (;;) {
    Result<Descriptor> shared = lock(folder, Sharing::with_readers);
    if (!exists(project.file(plan_file))) return shared ? *std::move(shared) : Descriptor();
    shared = Descriptor();
    TRY(ProjectWriter::open(project));
  }
}

ProjectWriter::ProjectWriter(Project project, Descriptor lock)
    : project_(std::move(project)), lock_(std::move(lock)) {
  ++writers_open;
}

ProjectWriter::~ProjectWriter() {
  if (lock_.is_open()) --writers_open;
}

Result<ProjectWriter> ProjectWriter::open(const Project& project) {
  Descriptor held = TRY(lock(project.path(".babel")));
  TRY(finish_edit(project));
  sweep(project);
  return ProjectWriter(project, std::move(held));
}

Status ProjectWriter::write(const std::vector<FileEdit>& edits) const {
  if (edits.size() < 2)
    return edits.empty() ? Status() : put_in_place(project_, edits[0].name, edits[0].bytes);
  // With no room for a plan, the edit is still whole for readers.
  Status status = has_work_folder(project_) ? plan_edit(project_, edits) : Status();
  if (status) status = apply_or_undo(project_, edits);
  if (!exists(project_.file(plan_file))) sweep(project_);
  return status;
}

}  // namespace babelci::os
