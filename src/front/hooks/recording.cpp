#include "front/hooks/recording.hpp"

#include <algorithm>

#include "core/json/reader.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "front/hooks/session.hpp"
#include "handoff/author/owner.hpp"
#include "handoff/commands/author/editing.hpp"

namespace babelci::hooks {
namespace {

constexpr std::string_view waiting_file = "state/waiting.json";
constexpr std::string_view schemas[] = {"babel-waiting/1"};
constexpr std::string_view bindings[] = {"MUST", "SHOULD"};

Result<std::vector<Directive>> read_waiting(const json::Value& document) {
  Status status;
  const json::Node root(document, status);
  root["schema"].choice(schemas);
  std::vector<Directive> directives;
  for (const json::Node& item : root["constraints"].items()) {
    directives.push_back({item["binding"].choice(bindings) == 0 ? Binding::must : Binding::should,
                          item["statement"].text()});
  }
  TRY(status);
  return directives;
}

Status save_waiting(const os::Project& project, const std::vector<Directive>& directives) {
  const std::string path = project.file(waiting_file);
  if (directives.empty()) return os::remove_file(path);
  if (directives.size() > directive_limit)
    return Error{text::format("no more than {} can wait", directive_limit)};
  json::Array items;
  for (const Directive& one : directives)
    items.emplace_back(json::Object{{"binding", name_of(one.binding)}, {"statement", one.text}});
  return os::write_atomically(
      path, json::pretty(json::Object{{"schema", schemas[0]}, {"constraints", items}}));
}

/// All of them, or none.
Result<author::Edits> add_all(const os::Project& project, std::span<const Directive> directives) {
  const app::Edited edited = TRY(app::edit_project(project, [&](author::Draft& draft) {
    author::Edits edits;
    for (const Directive& one : directives) {
      author::Edit edit = author::add_constraint(draft, {one.text}, one.binding);
      if (one.binding == Binding::must && !edit.refusal) {
        edit.refusal = author::pin(draft, {{ItemKind::constraint, edit.id}}).front().refusal;
        edit.note = "pinned";
      }
      edits.push_back(std::move(edit));
    }
    return Result<author::Edits>(std::move(edits));
  }));
  if (edited.refusal) return *edited.refusal;
  return edited.edits;
}

Recording add_each(const os::Project& project, const std::vector<Directive>& directives) {
  if (directives.empty()) return {};
  const Result<author::Edits> together = add_all(project, directives);
  if (together) return {*together};
  if (directives.size() == 1 || !add_all(project, {})) return {{}, directives, together.error()};
  // The handoff takes edits, so one refused line must not hold back the others.
  Recording recording;
  for (const Directive& one : directives) {
    if (const Result<author::Edits> alone = add_all(project, {&one, 1})) {
      recording.recorded.push_back(alone->front());
    } else {
      recording.unrecorded.push_back(one);
      recording.obstacle = alone.error();
    }
  }
  return recording;
}

Result<Recording> record_with_waiting(const os::Project& project,
                                      const std::vector<Directive>& directives) {
  const os::Descriptor lock = TRY(os::lock(TRY(sessions_folder(project))));
  const std::vector<Directive> waiting = TRY(waiting_directives(project));
  std::vector<Directive> all = waiting;
  for (const Directive& one : directives) {
    if (std::find(all.begin(), all.end(), one) == all.end()) all.push_back(one);
  }
  Recording recording = add_each(project, all);
  if (recording.unrecorded == waiting) return recording;
  if (const Status saved = save_waiting(project, recording.unrecorded); !saved)
    recording.not_kept = saved.error();
  return recording;
}

}  // namespace

Recording record(const os::Project& project, const std::vector<Directive>& directives) {
  if (directives.empty() && !os::exists(project.file(waiting_file))) return {};
  const Result<Recording> usual = record_with_waiting(project, directives);
  if (usual) return *usual;
  Recording recording = add_each(project, directives);
  recording.not_kept = usual.error();
  return recording;
}

Result<std::vector<Directive>> waiting_directives(const os::Project& project) {
  const std::optional<app::Source> source = TRY(app::load_if_present(project, waiting_file));
  if (!source) return std::vector<Directive>();
  Result<std::vector<Directive>> waiting = source->parse_as(read_waiting);
  if (waiting) return waiting;
  Error error = waiting.error();
  error.hint = "Add the constraints in it with `babelci add`, then delete it.";
  return error;
}

std::string recording_text(const Recording& recording) {
  std::vector<std::string> lines;
  for (const author::Edit& edit : recording.recorded) {
    lines.push_back(text::format("babelci recorded {}{} {}.",
                                 edit.note.empty() ? "" : "and pinned ", edit.kind,
                                 text::printable(edit.id)));
  }
  if (recording.obstacle) {
    lines.emplace_back("babelci has NOT recorded these words of the user's, which still hold:");
    for (const Directive& one : recording.unrecorded)
      lines.push_back(text::format("- [{}] {}", name_of(one.binding), text::printable(one.text)));
    lines.push_back("In the way: " + with_cure(*recording.obstacle));
    lines.emplace_back(recording.not_kept
                           ? "After the repair, the user has to give them again."
                           : "They are kept, and will be recorded after the repair.");
  }
  if (recording.not_kept) {
    lines.push_back("babelci cannot use its list of waiting constraints: " +
                    with_cure(*recording.not_kept));
  }
  return text::join(lines, "\n");
}

std::string with_cure(const Error& error) {
  return describe(error) + (error.hint.empty() ? "." : ". " + text::printable(error.hint));
}

}  // namespace babelci::hooks
