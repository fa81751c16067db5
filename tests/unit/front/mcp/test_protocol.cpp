#include <random>
#include <set>

#include "core/command/catalog.hpp"
#include "core/text/text.hpp"
#include "front/mcp/proxy.hpp"
#include "front/mcp/server.hpp"
#include "support/catch.hpp"

using namespace babelci;
using guard::Outcome;
using test::contains;
using test::parsed;

namespace {

constexpr std::string_view stateless =
    R"("_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",)"
    R"("io.modelcontextprotocol/clientCapabilities":{}})";

std::string request(std::string_view id, std::string_view method, std::string_view params = "") {
  return text::format(R"({{"jsonrpc":"2.0","id":{},"method":"{}","params":{{{}}}}})", id, method,
                      params);
}

std::string call(std::string_view id, std::string_view tool, std::string_view more = "") {
  return request(id, "tools/call",
                 text::format(R"("name":"{}"{}{})", tool, more.empty() ? "" : ",", more));
}

std::string response(std::string_view id, std::string_view body) {
  return text::format(R"({{"jsonrpc":"2.0",{},"id":{}}})", body, id);
}

std::string cancellation(std::string_view id) {
  return text::format(R"({{"method":"notifications/cancelled","params":{{"requestId":{}}}}})", id);
}

struct Served {
  std::vector<mcp::Invocation> ran;
  mcp::Server server{[this](mcp::Invocation invocation) {
    ran.push_back(std::move(invocation));
    return mcp::Printed{app::Exit::pass, "[1]\n"};
  }};

  json::Value ask(const std::string& line) { return parsed(server.answer(line)); }
};

/// Refuses `forbidden`, and claims `send`.
struct Proxied final : mcp::Gatekeeper {
  mcp::Proxy proxy{*this};
  std::size_t claims = 0;
  std::vector<Outcome> outcomes;
  std::set<std::string> settled;
  std::vector<std::string> roots;

  mcp::Admission admit(const guard::Action& action, const app::ToolCall* resumed) override {
    if (action.tool == "forbidden") return {"no"};
    if (action.tool == "unwise") return {.advice = "Mind \"it\"."};
    if (resumed != nullptr) return {.claim = *resumed};
    if (action.tool != "send") return {};
    return {.claim = app::ToolCall{action, "/", std::to_string(++claims)}};
  }
  void settle(const app::ToolCall& claim, Outcome outcome) override {
    outcomes.push_back(outcome);
    settled.insert(claim.id);
  }
  void add_root(std::string folder) override { roots.push_back(std::move(folder)); }

  os::Traffic client(std::string_view line) { return proxy.from_client(line); }
  void server(const std::string& line) { CHECK(proxy.from_server(line).to_client == line + "\n"); }
};

}  // namespace

TEST_CASE("an outline finds members past any string or nesting", "[front/mcp]") {
  const mcp::Outline outline(R"( {"a":"}\\\",\\","b":[{"id":1},"]"], "\u0069d" : 7,"a":0} )");
  CHECK(outline.value_of("id") == json::Value(7));
  CHECK(outline.text_of("b") == R"([{"id":1},"]"])");
  CHECK(outline.count("a") == 2);
  CHECK(outline.text_of("a").empty());
  for (const char* broken : {R"({"id":1)", R"({"id":1,"a":"})", R"({"id":1}{)", "", "{", "{\"}"}) {
    CHECK(mcp::Outline(broken).count("id") == 0);
  }
}

TEST_CASE("the server names each fault by its code", "[front/mcp]") {
  const std::tuple<std::string, int, json::Value> cases[] = {
      {"{", -32700, nullptr},
      {call("4", "brief", R"("name":"x")"), -32700, 4},
      {call("4", "\\ud800"), -32700, 4},
      {"[" + request("1", "ping") + "]", -32600, nullptr},
      {R"({"id":1,"method":"ping"})", -32600, 1},
      {request("null", "ping"), -32600, nullptr},
      {request("1.5", "ping"), -32600, nullptr},
      {request("\"1\"", "resources/list"), -32601, "1"},
      {request("1", "ping", stateless), -32601, 1},
      {request("1", "server/discover"), -32602, 1},
      {request("1", "tools/list", R"("cursor":"")"), -32602, 1},
      {call("1", "pin"), -32602, 1},
      {call("1", "brief", R"("arguments":[])"), -32602, 1},
      {request("1", "tools/list", R"("_meta":{"io.modelcontextprotocol/protocolVersion":"1"})"),
       -32022, 1}};
  for (const auto& [line, code, id] : cases) {
    INFO(line);
    Served served;
    const json::Value reply = served.ask(line);
    CHECK(reply["error"]["code"] == json::Value(code));
    CHECK(reply["id"] == id);
    CHECK(served.ran.empty());
  }
}

TEST_CASE("the server speaks both styles", "[front/mcp]") {
  Served served;
  const auto agreed = [&](const std::string& version) {
    const std::string line = request("0", "initialize", R"("protocolVersion":")" + version + '"');
    return served.ask(line)["result"]["protocolVersion"];
  };
  CHECK(agreed("2024-11-05").text() == "2024-11-05");
  CHECK(agreed("2026-07-28").text() == "2025-11-25");
  CHECK(served.ask(request("1", "ping"))["result"] == parsed("{}"));
  CHECK(served.ask(request("1", "tools/list"))["result"].object()->size() == 1);
  for (const char* method : {"server/discover", "tools/list"}) {
    const json::Value result = served.ask(request("1", method, stateless))["result"];
    CHECK(result["resultType"].text() == "complete");
    CHECK(result["cacheScope"].text() == "public");
    CHECK(result["ttlMs"].number() != nullptr);
  }
  CHECK(served.ask(call("1", "brief", stateless))["result"]["resultType"].text() == "complete");
  CHECK(agreed("2025-03-26").text() == "2025-03-26");
  CHECK(served.ask("[" + request("1", "ping") + R"(,{"jsonrpc":"2.0","method":"x"},3])")
            .items()
            .size() == 2);
}

TEST_CASE("the server runs nothing for a notification, and survives a throw", "[front/mcp]") {
  mcp::Server server([](const mcp::Invocation&) -> mcp::Printed { throw std::logic_error("x"); });
  CHECK(
      server.answer(R"({"jsonrpc":"2.0","method":"tools/call","params":{"name":"next"}})").empty());
  CHECK(server.answer(response("1", R"("result":{})")).empty());
  CHECK(parsed(server.answer(call("1", "next")))["error"]["code"] == json::Value(-32603));
}

TEST_CASE("no tool reaches an owner's command or option", "[front/mcp]") {
  std::set<std::string_view> closed{"--report", "--intent", "--any-arg"};
  for (const app::Listing& listing : app::catalog()) {
    if (listing.audience != Audience::agent) closed.insert(listing.command->name);
    for (const std::string_view option : text::split(listing.owner_options, ' '))
      closed.insert(option);
  }
  REQUIRE(closed.contains("pin"));
  REQUIRE(closed.contains("--new-task"));
  for (const mcp::Tool& tool : mcp::tools()) {
    CHECK(mcp::listing_of(tool)["inputSchema"]["type"].text() == "object");
    CHECK_FALSE(closed.contains(tool.command->name));
    for (const mcp::Field& field : tool.fields) CHECK_FALSE(closed.contains(field.parameter));
  }
}

TEST_CASE("arguments stay data", "[front/mcp]") {
  Served served;
  served.ask(call("1", "next", R"("arguments":{"summary":"--new-task=x","to":null})"));
  served.ask(call("2", "add_fact", R"("arguments":{"key":"k","value":"1.10"})"));
  const json::Value reply =
      served.ask(call("3", "verify", R"("arguments":{"files":["-"],"json":true})"));
  REQUIRE(served.ran.size() == 3);
  CHECK(served.ran[0].arguments["--summary"] == "--new-task=x");
  CHECK_FALSE(served.ran[0].arguments.has("--new-task"));
  CHECK(served.ran[1].arguments["VALUE"] == "\"1.10\"");
  CHECK(served.ran[2].files == std::vector<std::string>{"./-"});
  CHECK(reply["result"]["structuredContent"] == parsed(R"({"results":[1]})"));

  const std::array<std::string, 3> refused[] = {
      {"next", R"({"new_task":"x"})", R"(no argument "new_task")"},
      {"add_must", "{}", R"(needs "text")"},
      {"add_must", R"({"text":["a"]})", "must be a string"},
      {"add_file", R"({"paths":[]})", R"(needs "paths")"},
      {"add_file", R"({"paths":["a\u0000b"]})", "NUL"},
      {"restore", R"({"from":"--output=x"})", "dash"},
      {"guard_check", "{}", R"("command" or "action")"},
      {"guard_check", R"({"command":"ls","action":{}})", "only one"}};
  for (const auto& [tool, arguments, words] : refused) {
    const json::Value result = served.ask(call("1", tool, "\"arguments\":" + arguments))["result"];
    CHECK(result["isError"] == json::Value(true));
    CHECK(contains(result["content"].items().at(0)["text"].text(), words));
  }
  CHECK(served.ran.size() == 3);
}

TEST_CASE("the proxy passes on what is not its business, byte for byte", "[front/mcp]") {
  Proxied proxied;
  for (const std::string& line : {std::string(R"({ "method" : "new/thing", "x": 1.50 })"),
                                  call("1", "read", R"("_meta":{"a":1e2})") + "\r",
                                  response("1", R"("result":{"roots":[{"uri":"file:///a%20b"}]})"),
                                  "[" + request("2", "ping") + "]"}) {
    CHECK(proxied.client(line).to_server == line + "\n");
  }
  proxied.server("not JSON \xFF");
  CHECK(proxied.roots == std::vector<std::string>{"/a b"});
}

TEST_CASE("no spelling carries a call past the guard", "[front/mcp]") {
  const std::string forbidden = call("1", "forbidden");
  for (const std::string& line : std::vector<std::string>{
           forbidden, "[" + forbidden + "]", "[[" + forbidden + "]]",
           request("2", "ping") + forbidden, call("1", "forbidden", R"("name":"read")"),
           call("1", "read", R"("Name":"forbidden")"), call("1", "read", R"("argument\u017f":{})"),
           call("1", "forbidden", R"("x":NaN)"), call("1.0", "read"),
           R"({"id":1,"method":"ping","method":"tools/call","params":{"name":"forbidden"}})",
           R"({"id":1,"METHOD":"tools/call","params":{"name":"forbidden"}})",
           R"({"id":1,"method":["tools/call"],"params":{"name":"forbidden"}})",
           R"({"id":1,"method":"tools\/c\u0061ll","params":{"name":"forbidden"}})",
           R"({"id":1,"method":"tools/call","params":["forbidden"]})",
           R"({"method":"tools/call","params":{"name":"forbidden"}})"}) {
    INFO(line);
    const os::Traffic traffic = Proxied().client(line);
    CHECK(traffic.to_server.empty());
    CHECK(json::parse(traffic.to_client));
  }
  CHECK(Proxied().client("{\"x\":\r" + forbidden + "\r}").to_server ==
        "{\"x\": " + forbidden + " }\n");
  CHECK(contains(Proxied().client(call("1", "forbidden", stateless)).to_client, "resultType"));
}

TEST_CASE("an unreadable answer from the client does not leave the server waiting", "[front/mcp]") {
  const os::Traffic traffic = Proxied().client(response("5", R"("result":{"text":"\ud800"})"));
  CHECK(parsed(traffic.to_server)["id"] == json::Value(5));
  CHECK(parsed(traffic.to_server)["error"]["code"] == json::Value(-32603));
  CHECK(parsed(traffic.to_client)["id"].is_null());
}

TEST_CASE("a warning joins the content of its own call's result", "[front/mcp]") {
  const std::string advice = R"({"type":"text","text":"Mind \"it\"."})";
  const std::pair<std::string, std::string> cases[] = {
      {R"("result":{"n":1.0,"content":[ {"a":"]"} ] })",
       R"("result":{"n":1.0,"content":[ {"a":"]"} ,)" + advice + "] }"},
      {R"("result":{"content":[]})", R"("result":{"content":[)" + advice + "]}"},
      {R"("error":{"code":1})", R"("error":{"code":1})"}};
  for (const auto& [body, expected] : cases) {
    Proxied p;
    p.client(call("1", "unwise"));
    p.client(call("2", "look"));
    p.server(response("2", body));
    CHECK(p.proxy.from_server(response("1", body)).to_client == response("1", expected) + "\n");
  }
}

TEST_CASE("an answer settles its claim", "[front/mcp]") {
  const std::pair<std::string, Outcome> cases[] = {
      {R"("result":{"content":[{"isError":true}]})", Outcome::succeeded},
      {R"("result":{"text":"\ud800","a":1,"a":2},"error":null)", Outcome::succeeded},
      {R"("result":{"isError":true})", Outcome::failed},
      {R"("error":{"code":-32602})", Outcome::failed},
      {R"("error":{"code":-32603})", Outcome::unknown},
      {R"("result":{"resultType":"later"})", Outcome::unknown},
      {R"("result":null)", Outcome::unknown}};
  for (const auto& [body, outcome] : cases) {
    INFO(body);
    Proxied proxied;
    proxied.client(call("1", "send"));
    proxied.server(request("1", "roots/list"));
    proxied.server(response("\"1\"", body));
    CHECK(proxied.outcomes.empty());
    proxied.server("[" + response("1.0", body) + "]");
    CHECK(proxied.outcomes == std::vector{outcome});
    CHECK(proxied.proxy.server_ended().to_client.empty());
  }
}

TEST_CASE("an id that is open cannot be used again", "[front/mcp]") {
  Proxied proxied;
  proxied.client(call("1", "send"));
  CHECK(proxied.client(request("1", "ping")).to_server.empty());
  proxied.client(cancellation("1"));
  CHECK_FALSE(proxied.proxy.awaits_answers());
  CHECK(proxied.client(call("1", "send")).to_server.empty());
  proxied.server(response("1", R"("result":{"isError":true})"));
  CHECK(proxied.outcomes == std::vector{Outcome::unknown});
  CHECK_FALSE(proxied.client(request("1", "ping")).to_server.empty());
}

TEST_CASE("a flat task is settled by the poll or the notice that ends it", "[front/mcp]") {
  const std::pair<std::string_view, Outcome> endings[] = {
      {R"("status":"completed","result":{"content":[]})", Outcome::succeeded},
      {R"("status":"completed","result":{"isError":true})", Outcome::failed},
      {R"("status":"failed","error":{"code":-32602})", Outcome::unknown},
      {R"("status":"cancelled")", Outcome::unknown}};
  for (const auto& [ending, outcome] : endings) {
    for (const bool is_polled : {true, false}) {
      Proxied proxied;
      proxied.client(call("1", "send"));
      proxied.server(response("1", R"("result":{"resultType":"task","taskId":"t"})"));
      proxied.client(request("2", "tasks/get", R"("taskId":"t")"));
      proxied.server(response("2", R"("result":{"taskId":"t","status":"working"})"));
      CHECK(proxied.outcomes.empty());
      const std::string task = text::format(R"({{"taskId":"t",{}}})", ending);
      proxied.client(request("3", "tasks/get", R"("taskId":"t")"));
      proxied.server(is_polled ? response("3", R"("result":)" + task)
                               : R"({"method":"notifications/tasks","params":)" + task + "}");
      CHECK(proxied.outcomes == std::vector{outcome});
    }
  }
}

TEST_CASE("a call that never ran has failed, and one that timed out is unknown", "[front/mcp]") {
  const std::pair<std::string_view, Outcome> answers[] = {
      {R"("error":{"code":-32042})", Outcome::failed},
      {R"("error":{"code":-32021})", Outcome::failed},
      {R"("result":{"isError":true,"content":[{"text":"Request timed out"}]})", Outcome::unknown}};
  for (const auto& [answer, outcome] : answers) {
    Proxied proxied;
    proxied.client(call("1", "send"));
    proxied.server(response("1", answer));
    CHECK(proxied.outcomes == std::vector{outcome});
  }
}

TEST_CASE("a parse error has an id only in the older revisions", "[front/mcp]") {
  for (const std::string_view revision : {"2025-06-18", "2025-11-25"}) {
    const std::string version = text::format(R"("protocolVersion":"{}")", revision);
    Served served;
    served.ask(request("1", "initialize", version));
    CHECK(mcp::has(served.ask("{"), "id") == (revision == "2025-06-18"));
    Proxied proxied;
    proxied.client(request("1", "initialize", R"("protocolVersion":"2025-11-25")"));
    proxied.server(response("1", R"("result":{)" + version + "}"));
    CHECK(mcp::has(parsed(proxied.client("{").to_client), "id") == (revision == "2025-06-18"));
  }
  Served served;
  served.ask(request("1", "tools/list", stateless));
  CHECK_FALSE(mcp::has(served.ask("{"), "id"));
}

TEST_CASE("a retry with input, and a task, continue their claim", "[front/mcp]") {
  Proxied proxied;
  proxied.client(call("1", "send"));
  proxied.server(response("1", R"("result":{"resultType":"input_required","requestState":"s"})"));
  proxied.client(call("2", "send", R"("requestState":"s","arguments":{"to":"other"})"));
  proxied.client(call("3", "send", R"("requestState":"t")"));
  CHECK(proxied.claims == 3);
  proxied.client(call("4", "send", R"("requestState":"s")"));
  CHECK(proxied.claims == 3);
  proxied.server(response("4", R"("result":{"task":{"taskId":"t"}})"));
  proxied.client(request("5", "tasks/result", R"("taskId":"t")"));
  CHECK(proxied.settled.empty());
  proxied.server(response("5", R"("result":{"content":[]})"));
  CHECK(proxied.settled == std::set<std::string>{"1"});
  CHECK(proxied.outcomes == std::vector{Outcome::succeeded});
}

TEST_CASE("in any order of messages, each claim is settled once", "[front/mcp]") {
  std::mt19937 random(1);
  const char* const answers[] = {R"("result":{})", R"("error":{"code":1})",
                                 R"("result":{"resultType":"input_required","requestState":"s"})",
                                 R"("result":{"task":{"taskId":"t"}})"};
  for (int round = 0; round < 200; ++round) {
    Proxied proxied;
    for (int step = 0; step < 30; ++step) {
      const std::string id = std::to_string(random() % 3);
      const std::string lines[] = {call(id, "send"), call(id, "send", R"("requestState":"s")"),
                                   request(id, "tasks/result", R"("taskId":"t")"),
                                   cancellation(id)};
      proxied.client(lines[random() % 4]);
      if (random() % 2 == 0) proxied.proxy.from_server(response(id, answers[random() % 4]));
    }
    proxied.proxy.server_ended();
    CHECK(proxied.outcomes.size() == proxied.claims);
    CHECK(proxied.settled.size() == proxied.claims);
    CHECK_FALSE(proxied.proxy.awaits_answers());
  }
}
