#include "box/blame/matcher.hpp"
#include "core/text/text.hpp"
#include "support/catch.hpp"
#include "support/schemas.hpp"

using namespace babelci;
using test::contains;
using test::must;
using test::parsed;

namespace {

std::string map_problem(std::string_view members) {
  const auto map = box::read_map(parsed(text::format(R"({{"babel_boxes": "0.1", {}}})", members)));
  return map ? "" : describe(map.error()) + " " + map.error().hint;
}

}  // namespace

TEST_CASE("a mistake in the map is named, with its cure", "[box/blame]") {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"("box": [])", "Did you mean \"boxes\"?"},
      {R"("boxes": [{"id": "a", "kind": "fuction"}])", "Did you mean \"function\"?"},
      {R"("boxes": [{"id": "a"}, {"id": "a"}])", "$.boxes[1].id"},
      {R"("boxes": [{"id": "a"}, {"id": "b", "span": "a"}])", "never be checked"},
      {R"("boxes": [{"id": "a", "personal": ["/note"]}])", "starts with /in or /out"},
      {R"("boxes": [{"id": "a", "contract": {"type": "string"}}])", "$.boxes[0].contract.type"},
      {R"("boxes": [{"id": "a", "contract": {"$ref": "a.json"}}])", "cannot be a reference"},
      {R"("boxes": [{"id": "a", "contract": {"out": {"typ": 1}}}])", "$.boxes[0].contract.out.typ"},
      {R"("boxes": [{"id": "cart"}], "scenarios": [{"id": "s", "boxes": ["carts"]}])",
       "Did you mean \"cart\"?"},
      {R"("boxes": [], "shape": {"file_name": "("})", "$.shape.file_name"}};
  for (const auto& [members, wanted] : cases) {
    INFO(map_problem(members));
    CHECK(contains(map_problem(members), wanted));
  }
}

TEST_CASE("a span goes to the box with its very name, or else the first glob", "[box/blame]") {
  const box::Map map = must(box::read_map(parsed(R"({"babel_boxes": "0.1", "boxes": [
      {"id": "all", "span": "db.*"}, {"id": "one", "span": "db.get"}, {"id": "v", "span": "v[12] ?*"}]})")));
  box::Matcher matcher(map);
  CHECK(matcher.box_of("db.get")->id == "one");
  CHECK(matcher.box_of("db.put")->id == "all");
  CHECK(matcher.box_of("all") == nullptr);
  for (const box::Box& each : map.boxes)
    CHECK(matcher.box_of(must(matcher.span_name(each))) == &each);
}

TEST_CASE("the map's reader agrees with its schema on every changed field", "[box/blame]") {
  test::hold_together({"boxes",
                       parsed(R"({"babel_boxes": "0.1", "legacy": ["old/**"],
      "boxes": [{"id": "a", "kind": "tool", "owner": "o", "description": "d", "span": "s*",
                 "attributes": {"k": "v*"}, "expected_errors": ["E"],
                 "values": {"in": {"attribute": "a", "pointer": "/p", "json": true}, "out": {}},
                 "files": ["f"], "outside": true, "personal": ["/in/name"],
                 "contract": {"in": true, "out": false}}],
      "scenarios": [{"id": "s", "goal": "g", "boxes": ["a"], "run": ["make"]}],
      "shape": {"max_file_lines": 9, "file_name": "^a", "keep": ["k"], "ignore": ["i"]}})"),
                       [](const json::Value& map) { return test::status_of(box::read_map(map)); },
                       {"the map has no box", "this keyword would be ignored"},
                       true});
}

TEST_CASE("attributes come before a tool's name, and that before a general span name",
          "[box/blame]") {
  const box::Map map = must(box::read_map(parsed(R"({"babel_boxes": "0.1", "boxes": [
      {"id": "ai.toolCall"}, {"id": "price"}, {"id": "reads", "span": "get*"}, {"id": "execute_tool price"},
      {"id": "eu", "span": "price", "attributes": {"region": "eu-*"}}]})")));
  box::Matcher matcher(map);
  const auto box_of = [&](std::string name, std::string tool, std::string region = "us") {
    const box::Box* const found =
        matcher.box_of(trace::Span{.role = trace::Role::tool,
                                   .name = std::move(name),
                                   .callee = std::move(tool),
                                   .attributes = {{"region", std::move(region)}}});
    return found != nullptr ? found->id : "";
  };
  CHECK(box_of("ai.toolCall", "price") == "price");
  CHECK(box_of("ai.toolCall", "price", "eu-1") == "eu");
  CHECK(box_of("ai.toolCall", "mail", "eu-1") == "ai.toolCall");
  CHECK(box_of("execute_tool price", "price") == "execute_tool price");
  CHECK(box_of("running tool", "getStock") == "reads");
  CHECK(box_of("running tool", "mail").empty());
  CHECK(box::attributes_wanted(map).attributes == std::vector<std::string>{"babel.box", "region"});
}
