#include "front/cli/commands.hpp"

#include "box/commands/status.hpp"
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
};

std::vector<std::string> box_lines(const os::Project& project) {
  const Result<std::string> boxes = box_status(project);
  if (!boxes) return {"ERROR " + describe(boxes.error())};
  if (boxes->empty()) return {"no map; `babelci box init TRACE` drafts one"};
  const std::vector<std::string_view> lines = text::split(text::trim(*boxes), '\n');
  return {lines.begin(), lines.end()};
}

std::string status_text(const std::vector<Part>& parts, const report::Style& style) {
  const std::string indent(9, ' ');
  std::string out;
  for (const Part& part : parts) {
    std::string lines;
    for (const std::string& line : part.lines) lines += text::wrap(line, indent);
    if (!lines.empty()) out += lines.replace(0, part.name.size(), style.strong(part.name));
  }
  return out;
}

Result<Exit> run_status(const Arguments& arguments, os::Console& console) {
  const os::Project project = TRY(os::require_project());
  HandoffOverview handoff = handoff_overview(project);
  const GuardOverview guard = guard_overview(project);
  if (!guard.next.empty()) handoff.next.push_back(guard.next);
  const std::vector<std::string> drift = setup::drift_lines(project);
  if (!drift.empty())
    handoff.next.emplace_back("`babelci setup` brings the rules up to date with the notes.");
  const hooks::HooksOverview installed = hooks::hooks_overview(project);
  const std::vector<Part> parts{{"handoff", handoff.handoff}, {"truth", handoff.truth},
                                {"guard", guard.lines},       {"notes", drift},
                                {"hooks", installed.lines},   {"boxes", box_lines(project)},
                                {"next", handoff.next}};
  const auto json = [&] {
    json::Object out{{"schema", "babel-status/0.1"}};
    for (const Part& part : parts) out.set(part.name, part.lines);
    out.set("verdict", verdict_for(handoff.exit));
    out.set("fields",
            json::Object{{"handoff", handoff.fields.empty() ? json::Value() : handoff.fields},
                         {"guard", guard.fields},
                         {"hooks", installed.hosts}});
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
    "Show what this project has, what holds, and what to do next",
    "The exit code is that of the handoff's verification, without the layers that the owner "
    "requires.",
    status_parameters,
    "babelci status",
    run_status};

}  // namespace babelci::app
