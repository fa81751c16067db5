#include <cerrno>

#include "core/base/try.hpp"
#include "core/os/file.hpp"
#include "core/os/lines.hpp"
#include "core/os/memory.hpp"
#include "core/os/path.hpp"
#include "core/os/project.hpp"
#include "core/os/streams.hpp"
#include "core/text/text.hpp"
#include "front/mcp/commands.hpp"
#include "front/mcp/server.hpp"
#include "guard/shell/paths.hpp"

namespace babelci::mcp {
namespace {

using app::Exit;

/// Messages quote what they read, and a host does not ask before a read-only tool runs. A pipe or
/// a device could also keep the server waiting, or be the protocol's own stream.
Status check_readable(const std::string& path) {
  const std::optional<os::Project> project = os::find_project();
  const std::string root = project ? project->root : TRY(os::current_folder());
  if (root == "/" && !project) {
    return Error{"the server was started in /, outside any project",
                 "The owner adds --project FOLDER to `babelci mcp`."};
  }
  const std::string real = os::resolve(path);
  // The stop hook prescribes its saved handoff, which is in git's folder.
  const bool is_saved = project && shell::inside(os::Memory(*project).local("sessions"), real);
  if (!shell::inside(root, real) && !is_saved) {
    return Error{text::format("{} is outside the project", text::excerpt(path)),
                 text::format("Name a file in {}.", root)};
  }
  if (os::exists(path) && !os::regular_file_size(path, os::Links::follow)) {
    return Error{text::format("{} is not a regular file", text::excerpt(path)), "Name a file."};
  }
  return {};
}

Result<Exit> run_checked(const Invocation& invocation, os::Console& console) {
  for (const std::string& path : invocation.files) TRY(check_readable(path));
  return invocation.command->run(invocation.arguments, console);
}

Printed run_captured(Invocation invocation) {
  os::Console console = os::Console::capturing(std::move(invocation.input));
  const Result<Exit> exit = run_checked(invocation, console);
  if (!exit) console.error(exit.error());
  return {exit ? *exit : Exit::could_not_check, console.captured_out(), console.captured_err()};
}

Result<Exit> run_serve(const app::Arguments& arguments, os::Console& console) {
  if (const auto folder = arguments.value("--project")) TRY(os::change_folder(*folder));
  if (os::input_is_terminal()) {
    console.err("babelci: waiting for an MCP client's messages; Ctrl-D ends\n");
  }
  const os::ProtocolStreams client = TRY(os::take_standard_streams());
  os::LineReader reader(client.in.number(), "standard input");
  Server server(run_captured);
  while (const std::optional<os::Line> line = TRY(reader.next())) {
    const std::string reply =
        line->text ? server.answer(*line->text) : line_of(unreadable_reply("", line->text.error()));
    if (os::write_all(client.out.number(), reply)) continue;
    if (errno != EPIPE && errno != ECONNRESET) return os::system_error("write", "standard output");
    break;
  }
  return Exit::pass;
}

constexpr app::Parameter serve_parameters[] = {
    {"--project", "Work in this folder, wherever the client starts the server", "FOLDER"}};

}  // namespace

constinit const app::Command serve_command{
    "mcp",
    "Serve the agent's commands as MCP tools, over standard input and output",
    "An agent with no shell can then read the brief, record what it learns, hand the work on and "
    "ask the guard. None of the owner's commands or options is offered, and no tool can be given a "
    "file outside the project.",
    serve_parameters,
    "babelci mcp\n"
    "babelci mcp --project ~/src/billing",
    run_serve};

}  // namespace babelci::mcp
