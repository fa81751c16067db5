#include "front/hooks/installation.hpp"

#include <algorithm>

#include "core/base/embedded.hpp"
#include "core/os/file.hpp"
#include "core/os/own_program.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "front/hooks/settings.hpp"

namespace babelci::hooks {
namespace {

constexpr std::string_view own_mark = " Written by `babelci hook install`.";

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

bool is_plugin(const Host& host) { return host.wiring.layout == Wiring::Layout::plugin; }

std::string_view skill_text() { return embedded::file("src/front/hooks/assets/SKILL.md"); }

std::string plugin_text(const Host& host) {
  constexpr std::string_view blank = "\"@TROUBLE@\"";
  std::string plugin(embedded::file(host.wiring.plugin_asset));
  const std::string plain = text::format(" hook run {}", host.name);
  for (std::size_t at = plugin.find(plain); at != std::string::npos;
       at = plugin.find(plain, at + 1))
    plugin.replace(at, plain.size(), run_words(host));
  return plugin.replace(plugin.find(blank), blank.size(),
                        json::compact(missing_program_text(host)));
}

OwnFile state_of(const std::string& path, std::string_view current) {
  if (os::is_absent(path)) return OwnFile::absent;
  Result<std::string> bytes = os::read_file(path);
  if (!bytes || bytes->find(own_mark) == std::string::npos) return OwnFile::users_own;
  std::erase(*bytes, '\r');
  return *bytes == current ? OwnFile::current : OwnFile::outdated;
}

Result<FileChange> write_own(const std::string& path, std::string_view text) {
  const OwnFile state = state_of(path, text);
  if (state == OwnFile::current) return FileChange{path, "unchanged"};
  if (state == OwnFile::users_own) return FileChange{path, "kept"};
  TRY(write_with_folders(path, text));
  return FileChange{path, "written"};
}

Result<FileChange> remove_with_folders(const os::Project& project, const std::string& path) {
  TRY(os::remove_file(path));
  os::remove_empty_folders(os::parent_of(path), project.from_here);
  return FileChange{path, "removed"};
}

Result<FileChange> remove_own(const os::Project& project, const std::string& path) {
  const OwnFile state = state_of(path, {});
  if (state == OwnFile::absent) return FileChange{path, "unchanged"};
  if (state == OwnFile::users_own) return FileChange{path, "kept"};
  return remove_with_folders(project, path);
}

/// The host's settings file. One that is absent or blank reads as `{}`.
Result<app::Source> load_settings(const os::Project& project, const Host& host) {
  const std::string path = project.path(host.wiring.file);
  std::string bytes = os::is_absent(path) ? "" : TRY(os::read_file(path));
  return app::decode_source(path, text::trim(bytes).empty() ? "{}" : std::move(bytes));
}

Result<FileChange> rewrite_settings(const os::Project& project, const Host& host, Rewrite rewrite) {
  const app::Source source = TRY(load_settings(project, host));
  const json::Value before = TRY(source.parse());
  const json::Value after = TRY(source.place(rewrite(host, before)));
  const std::string path = project.path(host.wiring.file);
  if (after == before) return FileChange{path, "unchanged"};
  const bool holds_nothing = after.object()->size() == 1 && !after["version"].is_null();
  if (host.wiring.layout == Wiring::Layout::flat && holds_nothing)
    return remove_with_folders(project, path);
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
           !wired(project, *other).programs.empty();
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

Result<std::string> fresh_wiring(const Host& host) {
  if (is_plugin(host)) return plugin_text(host);
  return json::pretty(TRY(with_hooks(host, json::Object())), json::KeyOrder::as_written);
}

OwnFile skill_state(const os::Project& project, const Host& host) {
  if (host.skill_file.empty()) return OwnFile::absent;
  return state_of(project.path(host.skill_file), skill_text());
}

Wired wired(const os::Project& project, const Host& host) {
  const Result<app::Source> source = load_settings(project, host);
  if (!source) return {.damage = source.error()};
  Wired found{source->text.find(run_words(host)) != std::string::npos};
  if (is_plugin(host)) {
    const OwnFile state = state_of(project.path(host.wiring.file), plugin_text(host));
    if (found.is_mentioned)
      found.programs.emplace_back(state == OwnFile::users_own ? "" : "babelci");
    found.is_outdated = state == OwnFile::outdated;
    return found;
  }
  const Result<json::Value> settings = source->parse();
  if (!settings) return {found.is_mentioned, settings.error()};
  for (const std::string& command : hook_commands(host, *settings)) {
    const std::string& program = found.programs.emplace_back(program_of(host, command));
    if (program == "babelci" && !command.starts_with(os::with_spare_path)) found.is_outdated = true;
  }
  found.faulty_events = faulty_events(host, *settings);
  return found;
}

bool is_wired(const os::Project& project, const Host& host, const Subscription& subscription) {
  const Wired found = wired(project, host);
  return !found.programs.empty() && std::count(found.faulty_events.begin(),
                                               found.faulty_events.end(), subscription.event) == 0;
}

Result<bool> is_installed(const os::Project& project, const Host& host) {
  const auto is_there = [](OwnFile state) {
    return state == OwnFile::current || state == OwnFile::users_own;
  };
  const bool has_skill = host.skill_file.empty() || is_there(skill_state(project, host));
  if (is_plugin(host))
    return is_there(state_of(project.path(host.wiring.file), plugin_text(host))) && has_skill;
  const Result<bool> has_hooks = [&]() -> Result<bool> {
    const app::Source source = TRY(load_settings(project, host));
    const json::Value before = TRY(source.parse());
    return TRY(source.place(with_hooks(host, before))) == before;
  }();
  if (!has_hooks) return left_alone(has_hooks.error(), "name only the other hosts with --host.");
  return *has_hooks && has_skill;
}

Status remove_if_blank(const os::Project& project, const Host& host) {
  const std::string path = project.path(host.wiring.file);
  const Result<std::string> text = os::read_file(path);
  if (text && text::trim(*text) == "{}" && !os::link_target(path))
    TRY(remove_with_folders(project, path));
  return {};
}

std::string keep_program() {
  if (const Status kept = os::keep_spare(); !kept) {
    return text::format("Still to do (program): {}\n  Put babelci on the host's PATH for good.",
                        describe(kept.error()));
  }
  return text::format(
      "Kept a copy of this program as {}. Hooks start it when no babelci is on PATH.",
      os::spare_program);
}

Result<std::vector<FileChange>> install(const os::Project& project, const Host& host) {
  const Result<FileChange> wiring =
      is_plugin(host) ? write_own(project.path(host.wiring.file), plugin_text(host))
                      : rewrite_settings(project, host, with_hooks);
  if (!wiring) {
    return left_alone(
        wiring.error(),
        text::format("paste in what `babelci hook install {} --print` shows.", host.name));
  }
  if (host.skill_file.empty()) return std::vector{*wiring};
  const FileChange skill = TRY(write_own(project.path(host.skill_file), skill_text()));
  return std::vector{*wiring, skill};
}

Result<std::vector<FileChange>> uninstall(const os::Project& project, const Host& host) {
  const Rewrite unwire = [](const Host& of, json::Value all) -> Result<json::Value> {
    return without_hooks(of, std::move(all));
  };
  const Result<FileChange> wiring = is_plugin(host)
                                        ? remove_own(project, project.path(host.wiring.file))
                                        : rewrite_settings(project, host, unwire);
  if (!wiring) return left_alone(wiring.error(), "remove babelci's entries by hand.");
  std::vector changes{*wiring};
  if (wiring->action != "kept" && !wired(project, host).programs.empty())
    changes.push_back({wiring->file, "kept"});
  if (skill_state(project, host) != OwnFile::absent && !skill_is_shared(project, host))
    changes.push_back(TRY(remove_own(project, project.path(host.skill_file))));
  return changes;
}

}  // namespace babelci::hooks
