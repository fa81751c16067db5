#include <set>

#include "core/text/text.hpp"
#include "front/mcp/proxy.hpp"
#include "front/mcp/server.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {
namespace {

using Lines = std::vector<std::string_view>;

void require_message(std::string_view reply) {
  require(reply.find('\n') == reply.size() - 1, "a reply is one line", reply);
  const json::Value message = required(json::parse(reply), "a reply is JSON");
  require(message["error"]["code"] != json::Value(static_cast<int>(mcp::Fault::internal)),
          "nothing throws", reply);
}

/// Commands are bound to their arguments, and not run.
void require_served(const Lines& lines) {
  mcp::Server server([](const mcp::Invocation& invocation) {
    return mcp::Printed{app::Exit::pass, text::printable(invocation.input)};
  });
  for (const std::string_view line : lines) {
    const std::string reply = server.answer(line);
    if (!reply.empty()) require_message(reply);
    const Result<json::Value> request = json::parse(line);
    if (request && mcp::has(*request, "method") && mcp::is_id((*request)["id"])) {
      require(!reply.empty() && (*json::parse(reply))["id"] == (*request)["id"],
              "a request is answered under its id", reply);
    }
  }
}

/// Claims every call but those to the tool "deny".
struct Ledger final : mcp::Gatekeeper {
  mcp::Admission admit(const guard::Action& call, const app::ToolCall* resumed) override {
    if (call.tool == "deny") return {"No."};
    ++admitted;
    if (resumed != nullptr) return {std::nullopt, *resumed};
    return {std::nullopt, app::ToolCall{call, "/", *open.insert(std::to_string(admitted)).first}};
  }
  void settle(const app::ToolCall& claim, guard::Outcome /*outcome*/) override {
    require(open.erase(claim.id) == 1, "a claim is settled only once");
  }
  void add_root(std::string folder) override {
    require(folder.starts_with('/'), "a root is absolute", folder);
  }

  std::size_t admitted = 0;
  std::set<std::string> open;
};

std::size_t calls_in(const json::Value& message) {
  std::size_t calls = message["method"].text() == "tools/call" ? 1 : 0;
  for (const json::Value& item : message.items()) calls += calls_in(item);
  return calls;
}

void require_outlined(std::string_view line) {
  const mcp::Outline outline(line);
  const Result<json::Value> message = json::parse(line);
  if (!message || *message == json::Value(json::Array())) return;
  require(outline.items().size() == message->items().size() &&
              outline.value_of("id") == (*message)["id"],
          "the outline agrees with the parser", line);
}

/// Each line comes from the client, and then from the server.
void require_guarded(const Lines& lines) {
  Ledger ledger;
  mcp::Proxy proxy(ledger);
  for (const std::string_view line : lines) {
    require_outlined(line);
    const std::size_t before = ledger.admitted;
    const os::Traffic traffic = proxy.from_client(line);
    if (!traffic.to_client.empty()) require_message(traffic.to_client);
    if (traffic.to_server.empty()) {
      require(ledger.admitted == before, "an admitted call is passed on", line);
    } else {
      const json::Value passed = required(json::parse(traffic.to_server), "JSON is passed on");
      require(calls_in(passed) <= ledger.admitted - before, "no call passes unadmitted", line);
    }
    require(proxy.from_server(line).to_client.starts_with(line), "an answer passes unchanged");
  }
  proxy.server_ended();
  require(ledger.open.empty() && !proxy.awaits_answers(), "every claim is settled in the end");
}

}  // namespace

void try_mcp(std::string_view bytes) {
  const Lines lines = text::split(bytes, '\n');
  require_served(lines);
  require_guarded(lines);
}

}  // namespace babelci::fuzz
