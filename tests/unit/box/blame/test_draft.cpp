#include "box/blame/draft.hpp"
#include "unit/box/blame/calls.hpp"

using namespace babelci;
using test::as_tool;
using test::call;
using test::must;
using test::parsed;

namespace {

json::Value drafted_box(const std::vector<trace::Span>& spans, std::string_view id) {
  const box::Draft draft = must(box::draft_map(spans));
  for (const json::Value& entry : draft.map["boxes"].items()) {
    if (entry["id"].text() == id) return entry;
  }
  return {};
}

json::Value drafted_output(std::size_t calls, const std::string& value) {
  std::vector<trace::Span> spans;
  for (trace::SpanId id = 1; id <= calls; ++id) spans.push_back(call(id, 0, "a", "", value));
  return drafted_box(spans, "a")["contract"]["out"];
}

}  // namespace

TEST_CASE("a drafted contract claims more as it sees more calls", "[box/blame]") {
  const std::string value = R"({"n": 1, "note": null, "a@b.c": 2})";
  CHECK(drafted_output(1, value) ==
        parsed(R"({"type": "object", "properties": {"n": {"type": ["number", "null"]}}})"));
  CHECK(
      drafted_output(10, value) ==
      parsed(
          R"({"type": "object", "required": ["n", "note"], "properties": {"n": {"type": "number"}}})"));
  CHECK(drafted_output(30, "1") == parsed(R"({"type": "integer", "minimum": 0})"));
  CHECK(drafted_output(30, "Some prose.").is_null());
  CHECK(drafted_output(30, R"([{"role": "user", "content": "Hi"}])") ==
        parsed(R"({"type": "array"})"));
}

TEST_CASE("a draft names boxes for what stays the same from run to run", "[box/blame]") {
  std::vector<trace::Span> spans{
      call(1, 0, "GET /cart/17"),
      call(2, 1, "step-1"),
      call(3, 1, "step-2"),
      call(4, 1, "chat model-a", "[]", "[]"),
      call(5, 1, "invoke_agent model-a"),
      call(6, 1, "shop.server.handlers.default.Cart.add", R"({"user": {"e_mail": "a@b.c"}})"),
      call(7, 0, "broken", "", "!")};
  spans[3].role = trace::Role::model;
  spans[4].role = trace::Role::agent;
  spans[4].callee = "planner";
  spans[4].callee_key = "gen_ai.agent.name";
  spans[6].trace = {2, 2};
  CHECK(drafted_box(spans, "GET-cart")["span"] == "GET /cart/*");
  CHECK(drafted_box(spans, "step")["span"] == "step-*");
  CHECK(
      drafted_box(spans, "chat") ==
      parsed(
          R"({"id": "chat", "kind": "client", "outside": true, "span": "chat *", "files": [], "contract": {}})"));
  CHECK(drafted_box(spans, "planner")["attributes"] ==
        parsed(R"({"gen_ai.agent.name": "planner"})"));
  CHECK(drafted_box(spans, "Cart.add")["personal"] == parsed(R"(["/in/user/e_mail"])"));
  CHECK(must(box::draft_map(spans)).failed_runs == 1);
  CHECK_FALSE(box::draft_map({spans[6]}));
  CHECK_FALSE(box::draft_map({call(1, 0, "1234567")}));
}

TEST_CASE("a tool takes its own schema where its calls fit it", "[box/blame]") {
  std::vector<trace::Span> spans{
      call(1, 0, "chat"),
      as_tool(call(2, 1, "run", R"({"sku": "a"})",
                   R"({"kwargs": {"tool_call_id": "1", "content": "{\"n\": 1}"}})"),
              "price"),
      as_tool(call(3, 1, "run", "\"a\""), "find")};
  spans[0].tool_definitions = R"([{"name": "price", "inputSchema": {"required": ["sku"]}},
      "{\"function\": {\"name\": \"find\", \"parameters\": {\"type\": \"object\"}}}", {"name": "idle"}])";
  CHECK(drafted_box(spans, "price")["contract"]["in"] == parsed(R"({"required": ["sku"]})"));
  CHECK(drafted_box(spans, "price")["values"] ==
        parsed(R"({"out": {"pointer": "/kwargs/content", "json": true}})"));
  CHECK(drafted_box(spans, "find")["contract"]["in"] == parsed(R"({"type": "string"})"));
  CHECK(drafted_box(spans, "idle")["kind"] == "tool");
}

TEST_CASE("an error that a good run survived is expected, unless it is a tool's", "[box/blame]") {
  const std::vector<trace::Span> spans{
      call(1, 0, "top"),
      test::failing_with(call(2, 1, "cache"), "Error", "no entry for ann@example.com"),
      test::failing_with(call(3, 1, "fetch"), "404"), as_tool(call(4, 1, "run", "", "!"), "mail")};
  CHECK(drafted_box(spans, "cache")["expected_errors"] == parsed(R"(["no entry for*"])"));
  CHECK(drafted_box(spans, "fetch")["expected_errors"] == parsed(R"(["404"])"));
  CHECK(drafted_box(spans, "mail")["expected_errors"].is_null());
  CHECK(must(box::draft_map(spans)).failed_tools == std::set<std::string>{"mail"});
}
