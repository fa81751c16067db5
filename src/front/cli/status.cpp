#include "front/cli/commands.hpp"

#include "box/commands/overview.hpp"
#include "core/base/try.hpp"
#include "core/command/output.hpp"
#include "core/text/text.hpp"
#include "front/hooks/doctor.hpp"
#include "front/setup/drift.hpp"
#include "guard/store/overview.hpp"
#include "handoff/commands/overview.hpp"

namespace babelci::app {
namespace {

struct Part {
  std::string_view name;
  std::vector<std::string> lines;
  /// The text leaves out what the project does not use. The JSON has every part.
  bool is_used = true;
};

std::string status_text(const std::vector<Part>& parts, const report::Style& style) {
  const std::string indent(9, ' ');
  std::string out;
  for (const Part& part : parts) {
    if (!part.is_used) continue;
    std::string lines;
    for (const std::string& line : part.lines) lines += text::wrap(line, indent);
    if (!lines.empty()) out += lines.replace(0, part.name.size(), style.strong(part.name));
  }
  return out;
}

Result<Exit> run_status(const Arguments& arguments, os::Console& console) {
  const os::Project project = TRY(os::require_project());
  const HandoffOverview handoff = handoff_overview(project);
  const GuardOverview guard = guard_overview(project);
  const std::vector<std::string> drift = setup::drift_lines(project);
  const hooks::HooksOverview installed = hooks::hooks_overview(project);
  const BoxOverview boxes = box_overview(project);
  const bool has_handoff = !handoff.fields.empty();
  const bool has_guard = !guard.fields.is_null();
  const bool has_boxes = !boxes.fields.is_null();

  std::vector<std::string> next = handoff.next;
  if (!guard.next.empty()) next.push_back(guard.next);
  if (!drift.empty())
    next.emplace_back("`babelci setup` brings the rules up to date with the notes.");
  if (!has_handoff && !has_guard && !has_boxes)
    next.emplace_back("`babelci setup` guards this project, and `babelci init` starts a handoff.");

  const std::vector<Part> parts{{"handoff", handoff.handoff, has_handoff},
                                {"truth", handoff.truth, handoff.uses_receipts},
                                {"guard", guard.lines, has_guard},
                                {"notes", drift},
                                {"hooks", installed.lines, !installed.hosts.empty()},
                                {"boxes", boxes.lines, has_boxes},
                                {"next", next}};
  const auto json = [&] {
    json::Object out{{"schema", "babel-status/0.1"}};
    for (const Part& part : parts) out.set(part.name, part.lines);
    out.set("verdict", verdict_for(handoff.exit));
    out.set("fields", json::Object{{"handoff", has_handoff ? handoff.fields : json::Value()},
                                   {"guard", guard.fields},
                                   {"hooks", installed.hosts},
                                   {"boxes", boxes.fields}});
    return out;
  };
  TRY(show({[&](const report::Style& style) { return status_text(parts, style); }, json}, arguments,
           console));
  return handoff.exit;
}

constexpr Parameter status_parameters[] = {json_flag};

}  // namespace

constinit const Command status_command{
    "status",
    "Show the state of what this project uses, and what to do next",
    "The exit code is that of the handoff's verification, without the layers that the owner "
    "requires.",
    status_parameters,
    "babelci status",
    run_status};

}  // namespace babelci::app
