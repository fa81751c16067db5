#include <algorithm>
#include <cctype>

#include "core/base/try.hpp"
#include "core/os/path.hpp"
#include "core/os/signing_key.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "front/mcp/commands.hpp"
#include "front/mcp/project_gatekeeper.hpp"
#include "guard/store/overview.hpp"

namespace babelci::mcp {
namespace {

using app::Arguments;

Result<std::string> server_name(const Arguments& arguments) {
  if (!arguments.has("--name")) return std::string();
  const std::string& name = arguments["--name"];
  const auto fits = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
  };
  if (!name.empty() && std::all_of(name.begin(), name.end(), fits)) return name;
  return Error{text::format("--name cannot be '{}'", text::excerpt(name)),
               "Use letters, digits, '-', '_' and '.'."};
}

/// With no contract the proxy would only seem to guard, so it does not start.
Result<os::Project> guarded_project(const std::string& folder) {
  if (!os::is_folder(folder)) {
    return Error{text::format("{} is not a folder", text::excerpt(folder)), "Check the path."};
  }
  const std::optional<os::Project> project = os::find_project(folder);
  if (project && app::has_contract(*project)) return *project;
  return Error{text::format("no .babel/intent.json in {} or above", folder),
               "Name the project with --project, or run `babelci guard init` in its root."};
}

/// The folders that the server's arguments name, as in `DIR` or `--root=DIR`, and the current one.
std::vector<std::string> folders_of(const std::vector<std::string>& server, std::string here) {
  std::vector<std::string> folders;
  for (const std::string& word : std::span(server).subspan(1)) {
    std::string path = word.starts_with('-') ? word.substr(word.find('=') + 1) : word;
    if (path == "~" || path.starts_with("~/"))
      path.replace(0, 1, os::environment("HOME").value_or("~"));
    if (os::is_folder(path)) folders.push_back(std::move(path));
  }
  folders.push_back(std::move(here));
  return folders;
}

Result<app::Exit> run(const Arguments& arguments, os::Console& console) {
  os::take_signing_key();
  const std::vector<std::string>& server = arguments.values("SERVER");
  const std::string here = TRY(os::current_folder());
  const std::string name = TRY(server_name(arguments));
  const os::Project project = TRY(guarded_project(arguments.value("--project").value_or(here)));
  ProjectGatekeeper gatekeeper(project, name, folders_of(server, here), console);
  Proxy proxy(gatekeeper);
  os::ProtocolStreams client = TRY(os::take_standard_streams());
  return static_cast<app::Exit>(TRY(os::relay(server, std::move(client), proxy)));
}

constexpr app::Parameter parameters[] = {
    {"--name", "The rulebook knows the server's tools as mcp__NAME__TOOL, not as TOOL", "NAME"},
    {"--project", "Use this folder's rulebook, wherever the client starts the proxy", "FOLDER"},
    {"SERVER", "The server and its arguments", {}, app::Parameter::Count::at_least_one}};

}  // namespace

constinit const app::Command proxy_command{
    "guard proxy",
    "Put the guard in front of an MCP server that uses standard input and output",
    "Each tool call is decided first, and one that is denied never reaches the server. Other "
    "messages pass unchanged. If the server ends during a call that runs once, the outcome is "
    "unknown, and a repeat is deferred until it is reconciled.\n"
    "The exit code is the server's, or 2 when the proxy could not run it.\n"
    "A server might find a call that the guard did not in some messages, so the client gets an "
    "error for these: anything but strict JSON; id, method, params, name or arguments in another "
    "case; a call with no id or inside a batch; and a request with the id of an unanswered one. If "
    "the client's answer to the server is not strict JSON, the server gets an error instead. A "
    "carriage return inside a line becomes a space.\n"
    "The server runs in its own process group, shares the proxy's standard error, and cannot "
    "prompt at the terminal. If it exits, each open request gets an error. If the client closes "
    "its input, the proxy closes the server's and delivers the answers that are due; if the client "
    "stops listening, it waits 30 seconds for them at most. A server that is still there 2 seconds "
    "later gets SIGTERM, and after 2 more SIGKILL. SIGINT, SIGTERM and SIGHUP are passed on, and "
    "the server is killed 2 seconds later.",
    parameters,
    "babelci guard proxy --name files -- npx @modelcontextprotocol/server-filesystem .\n"
    "babelci guard proxy --name mail --project ~/src/billing -- ./mail-server",
    run};

}  // namespace babelci::mcp
