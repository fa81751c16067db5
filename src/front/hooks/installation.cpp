#include "front/hooks/installation.hpp"

#include <algorithm>

#include "core/base/embedded.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "front/hooks/settings.hpp"

namespace babelci::hooks {
namespace {

constexpr std::string_view skill_mark = "<!-- Written by `babelci hook install`.";

using Rewrite = Result<json::Value> (*)(const Host& host, json::Value settings);

Status write_with_folders(const std::string& path, std::string_view bytes) {
  TRY(os::make_folders(os::parent_of(path)));
  return os::write_atomically(path, bytes);
}

/// JSON in the indentation and the line ends of the text that it replaces.
std::string laid_out_like(std::string_view old, const json::Value& settings) {
  const std::string_view second_line = old.substr(old.find('\n') + 1);
  std::string_view indent = second_line.substr(0, second_line.find_first_not_of(" \t"));
  if (indent.empty()) indent = "  ";
  const std::string_view line_end = old.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
  const std::string plain = json::pretty(settings, json::KeyOrder::as_written);
  std::string out;
  for (std::string_view line : text::split(text::trim(plain), '\n')) {
    for (; line.starts_with("  "); line.remove_prefix(2)) out += indent;
    out.append(line).append(line_end);
  }
  return out;
}

Result<FileChange> rewrite_settings(const os::Project& project, const Host& host, Rewrite rewrite) {
  const app::Source source = TRY(load_settings(project, host));
  const json::Value before = TRY(source.parse());
  const json::Value after = TRY(source.place(rewrite(host, before)));
  const std::string path = project.path(host.settings_file);
  if (after == before) return FileChange{path, "unchanged"};
  TRY(write_with_folders(path, laid_out_like(source.text, after)));
  return FileChange{path, "written"};
}

/// An Error with a place is about the file's content, and gets `cure`.
Error left_alone(Error error, const std::string& cure) {
  if (error.position.line != 0 || !error.where.empty())
    error.hint = "Nothing was changed. Repair the file, or " + cure;
  return error;
}

bool skill_is_shared(const os::Project& project, const Host& host) {
  return std::any_of(hosts().begin(), hosts().end(), [&](const Host* other) {
    return other != &host && other->skill_file == host.skill_file &&
           !hook_commands(*other, settings_or_null(project, other->settings_file)).empty();
  });
}

}  // namespace

Result<os::Project> installation_site() {
  if (std::optional<os::Project> project = os::find_project()) return std::move(*project);
  const std::string here = TRY(os::current_folder());
  if (os::real_path(os::environment("HOME").value_or("")) == here) {
    return Error{"hooks belong to a project, and this is your home folder",
                 "Go to the project's root, and run `babelci init` there."};
  }
  return os::Project{here, "."};
}

Result<app::Source> load_settings(const os::Project& project, const Host& host) {
  const std::string path = project.path(host.settings_file);
  std::string bytes = os::is_absent(path) ? "" : TRY(os::read_file(path));
  return app::decode_source(path, text::trim(bytes).empty() ? "{}" : std::move(bytes));
}

std::string_view skill_text() { return embedded::file("src/front/hooks/assets/SKILL.md"); }

Skill skill_state(const os::Project& project, const Host& host) {
  const std::string path = project.path(host.skill_file);
  if (os::is_absent(path)) return Skill::absent;
  const Result<std::string> bytes = os::read_file(path);
  if (!bytes || bytes->find(skill_mark) == std::string::npos) return Skill::users_own;
  return *bytes == skill_text() ? Skill::current : Skill::outdated;
}

Result<std::vector<FileChange>> install(const os::Project& project, const Host& host) {
  const Result<FileChange> settings = rewrite_settings(project, host, with_hooks);
  if (!settings) {
    return left_alone(
        settings.error(),
        text::format("paste in what `babelci hook install {} --print` shows.", host.name));
  }
  FileChange skill{project.path(host.skill_file), "written"};
  switch (skill_state(project, host)) {
    case Skill::current: skill.action = "unchanged"; break;
    case Skill::users_own: skill.action = "kept"; break;
    default: TRY(write_with_folders(skill.file, skill_text()));
  }
  return std::vector{*settings, skill};
}

Result<std::vector<FileChange>> uninstall(const os::Project& project, const Host& host) {
  const Result<FileChange> settings =
      rewrite_settings(project, host, [](const Host& of, json::Value all) -> Result<json::Value> {
        return without_hooks(of, std::move(all));
      });
  if (!settings) return left_alone(settings.error(), "remove babelci's entries by hand.");
  std::vector changes{*settings};
  if (!hook_commands(host, settings_or_null(project, host.settings_file)).empty())
    changes.push_back({settings->file, "kept"});
  const Skill state = skill_state(project, host);
  if (state == Skill::absent || skill_is_shared(project, host)) return changes;
  const std::string skill = project.path(host.skill_file);
  if (state != Skill::users_own) TRY(os::remove_file(skill));
  changes.push_back({skill, state == Skill::users_own ? "kept" : "removed"});
  return changes;
}

}  // namespace babelci::hooks
