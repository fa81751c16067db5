#include "box/blame/map.hpp"
#include "box/blame/personal.hpp"
#include "box/contract/pointer.hpp"
#include "core/text/text.hpp"
#include "support/catch.hpp"
#include "support/schemas.hpp"

using namespace babelci;
using test::contains;
using test::must;
using test::parsed;

namespace {

/// "held", "undecided", or the pointer and the complaint.
std::string contract_verdict(std::string_view schema, json::Value value) {
  const box::Contract contract = must(box::Contract::compile(parsed(schema), "$"));
  const box::Finding finding = contract.check(value, box::replace_shapes(value));
  if (finding.fit == box::Fit::held) return "held";
  if (finding.fit == box::Fit::undecided) return "undecided";
  return box::make_pointer(box::keys_to(value, finding.culprit).value()) + " " + finding.expected;
}

struct Case {
  std::string_view schema;
  std::string_view value;
  std::string_view wanted;
};

void check_all(std::initializer_list<Case> cases) {
  for (const Case& each : cases) {
    INFO(each.schema << " on " << each.value);
    CHECK(contract_verdict(each.schema, parsed(each.value)) == each.wanted);
  }
}

std::string map_problem(std::string_view members) {
  const auto map = box::read_map(parsed(text::format(R"({{"babel_boxes": "0.1", {}}})", members)));
  return map ? "" : describe(map.error()) + " " + map.error().hint;
}

}  // namespace

TEST_CASE("a violation names the innermost value that is wrong", "[box/contract]") {
  check_all({
      {R"({"type": ["integer", "null"]})", "\"5\"", " must be an integer or null"},
      {R"({"required": ["a", "b"]})", R"({"a": 1})", " must have the key \"b\""},
      {R"({"properties": {"a/b": {"items": {"minimum": 0}}}})", R"({"a/b": [1, -1]})",
       "/a~1b/1 must be at least 0"},
      {R"({"items": [{"type": "string"}], "additionalItems": false})", R"(["a", 1])",
       "/1 must not be there"},
      {R"({"items": [{"type": "string"}]})", R"(["a", 1])", "held"},
      {R"({"properties": {"a": true}, "patternProperties": {"^x": {"type": "null"}}, "additionalProperties": false})",
       R"({"a": 1, "x1": null, "b": 1})", "/b must not be there"},
      {R"({"items": {"anyOf": [{"type": "null"}, {"minimum": 1}]}})", "[2, 0]",
       R"(/1 must fit one of [{"type":"null"},{"minimum":1}])"},
      {R"({"if": {"type": "string"}, "then": {"maxLength": 1}, "else": {"const": 1}})", "2",
       " must be 1"},
      {R"({"propertyNames": {"type": "integer"}})", R"({"1": 1})",
       R"( must only have keys that fit {"type":"integer"})"},
      {R"({"dependencies": {"a": ["b"], "c": {"required": ["d"]}}})", R"({"c": 1})",
       " must have the key \"d\""},
      {R"({"$ref": "#/$defs/a%20b", "$defs": {"a b": {"maxItems": 1}}})", "[1, 2]",
       " must have at most 1 item"},
      {R"({"type": "array", "items": {"$ref": "#"}})", "[[], [[1]]]", "/1/0/0 must be an array"},
  });
}

TEST_CASE("numbers, lengths and patterns are judged exactly", "[box/contract]") {
  check_all({
      {R"({"multipleOf": 2})", "4.5", " must be a multiple of 2"},
      {R"({"multipleOf": 2})", "\"3\"", "held"},
      {R"({"multipleOf": 0.01})", "19.99", "held"},
      {R"({"type": "integer"})", "1.0", "held"},
      {R"({"type": "integer", "minimum": 0})", "18446744073709551615", "held"},
      {R"({"maximum": 9007199254740992})", "9007199254740993", " must be at most 9007199254740992"},
      {R"({"const": 9007199254740992})", "9007199254740993", " must be 9007199254740992"},
      {R"({"exclusiveMinimum": -1e-7})", "-0.0000001", " must be more than -1e-07"},
      {R"({"enum": [{"a": 1, "b": 0}]})", R"({"b": -0.0, "a": 1.0})", "held"},
      {R"({"uniqueItems": true})", "[10, 1e1]", " must not repeat an item"},
      {R"({"maxLength": 2})", R"("a\u0000bc")", " must have at most 2 characters"},
      {R"({"maxLength": 2})", R"("é😀")", "held"},
      {R"({"format": "date"})", R"({"a": 1})", "held"},
      {R"({"format": "date"})", R"("2025-02-29")", " must have the format \"date\""},
      {R"({"format": "date-time"})", R"("2024-02-29T23:59:00.5+01:00")", "held"},
      {R"({"pattern": "^\\S+$"})", R"("a\u00a0b")", R"( must match "^\\S+$")"},
      {R"({"pattern": "^(?<x>.)\\u00e9[\\s[]$"})", R"("éé[")", "held"},
      {R"({"pattern": "^a$"})", R"("a\n")", R"( must match "^a$")"},
  });
}

TEST_CASE("a masked value is judged only on what its shape tells", "[box/contract]") {
  check_all({
      {R"({"type": "string", "maxLength": 9})", R"("‹string 9›")", "held"},
      {R"({"type": "string", "maxLength": 8})", R"("‹string 9›")",
       " must have at most 8 characters"},
      {R"({"maxLength": 5000})", R"("‹string 999999999999›")", "undecided"},
      {R"({"type": "string"})", R"("‹integer›")", " must be a string"},
      {R"({"pattern": "@"})", R"("‹string 9›")", "undecided"},
      {R"({"not": {"pattern": "@"}})", R"("‹string 9›")", "undecided"},
      {R"({"const": ["a"]})", R"(["‹string 1›"])", "undecided"},
      {R"({"items": {"minimum": 1}})", R"(["‹integer›", 0])", "/1 must be at least 1"},
  });
}

TEST_CASE("long values and explosive schemas end quickly", "[box/contract]") {
  CHECK(contract_verdict(R"({"pattern": "^(a|b)*$"})", std::string(300'000, 'a')) == "held");
  CHECK(contract_verdict(R"({"pattern": "^(a+)+$"})", std::string(200, 'a') + "!") != "held");
  CHECK(contract_verdict(R"({"items": {"$ref": "#"}})",
                         parsed(std::string(256, '[') + std::string(256, ']'))) == "held");

  const auto chain = [](int length, std::string_view link) {
    std::string definitions;
    for (int i = 0; i < length; ++i) {
      const std::string next = text::format(R"({{"$ref": "#/$defs/{}"}})", i + 1);
      definitions +=
          text::format(R"("{}": {}, )", i,
                       link.empty() ? next : text::format(R"({{"{0}": [{1}, {1}]}})", link, next));
    }
    return text::format(R"({{"$ref": "#/$defs/0", "$defs": {{{}"{}": true}}}})", definitions,
                        length);
  };
  CHECK(contract_verdict(chain(60, "allOf"), 1) == "undecided");
  CHECK(contract_verdict(chain(1500, ""), 1) == "undecided");
}

TEST_CASE("whatever a validator would ignore is refused", "[box/contract]") {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"({"minimun": 0})", "minimun: this keyword would be ignored"},
      {R"({"items": {"prefixItems": []}})", "$.items.prefixItems"},
      {R"({"definitions": {"unused": {"nullable": true}}})", "nullable"},
      {R"({"format": "email"})", "would not be checked"},
      {R"({"contentEncoding": "base64"})", "would be ignored"},
      {R"({"then": true})", "without \"if\""},
      {R"({"if": true})", "without \"then\""},
      {R"({"items": {}, "additionalItems": false})", "unless \"items\" is a list"},
      {R"({"items": {"$ref": "#", "minimum": 1}})", "beside \"$ref\""},
      {R"({"$schema": "https://json-schema.org/draft/2020-12/schema"})", "draft 7"},
      {R"({"$ref": "other.json#/a"})", "remote"},
      {R"({"$ref": "#/definitions/a"})", "points to nothing"},
      {R"({"$ref": "#"})", "never end"},
      {R"({"items": {"anyOf": [true, {"not": {"$ref": "#/items"}}]}})", "never end"},
      {R"({"type": "int"})", "is not a type"},
      {R"({"type": []})", "is not a type"},
      {R"({"required": true})", "a list of keys"},
      {R"({"exclusiveMinimum": true})", "a number"},
      {R"({"minItems": -1})", "0 or more"},
      {R"({"multipleOf": 0})", "above 0"},
      {R"({"properties": {"a": "string"}})", "must be a schema"},
      {R"x({"pattern": "(?=a)"})x", "cannot be used"}};
  for (const auto& [schema, wanted] : cases) {
    const auto contract = box::Contract::compile(parsed(schema), "$");
    INFO(schema);
    REQUIRE_FALSE(contract);
    CHECK(contains(describe(contract.error()), wanted));
  }
}

TEST_CASE("a mistake in the map is named, with its cure", "[box/contract]") {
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

TEST_CASE("a span goes to the box with its very name, or else the first glob", "[box/contract]") {
  const box::Map map = must(box::read_map(parsed(R"({"babel_boxes": "0.1", "boxes": [
      {"id": "all", "span": "db.*"}, {"id": "one", "span": "db.get"}, {"id": "v", "span": "v[12] ?*"}]})")));
  box::Matcher matcher(map);
  CHECK(matcher.box_of("db.get")->id == "one");
  CHECK(matcher.box_of("db.put")->id == "all");
  CHECK(matcher.box_of("all") == nullptr);
  for (const box::Box& each : map.boxes)
    CHECK(matcher.box_of(must(matcher.span_name(each))) == &each);
}

TEST_CASE("the map's reader agrees with its schema on every changed field", "[box/contract]") {
  test::hold_together({"boxes",
                       parsed(R"({"babel_boxes": "0.1", "legacy": ["old/**"],
      "boxes": [{"id": "a", "kind": "tool", "owner": "o", "description": "d", "span": "s*",
                 "files": ["f"], "outside": true, "personal": ["/in/name"],
                 "contract": {"in": true, "out": false}}],
      "scenarios": [{"id": "s", "goal": "g", "boxes": ["a"], "run": ["make"]}],
      "shape": {"max_file_lines": 9, "file_name": "^a", "keep": ["k"], "ignore": ["i"]}})"),
                       [](const json::Value& map) { return test::status_of(box::read_map(map)); },
                       {"the map has no box", "this keyword would be ignored"},
                       true});
}
