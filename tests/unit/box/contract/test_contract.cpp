#include "box/blame/personal.hpp"
#include "box/contract/pointer.hpp"
#include "core/text/text.hpp"
#include "support/catch.hpp"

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
       "/1 must be at least 1"},
      {R"({"anyOf": [{"properties": {"n": {"type": "integer"}}}, {"type": "null"}]})",
       R"({"n": "3"})", "/n must be an integer"},
      {R"({"anyOf": [{"type": "string"}, {"type": "null"}]})", "1",
       R"( must fit one of [{"type":"string"},{"type":"null"}])"},
      {R"({"oneOf": [{"minimum": 0}, {"minimum": 1}, {"minimum": 9}]})", "1",
       R"( must fit exactly one of [{"minimum":0},{"minimum":1},{"minimum":9}])"},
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
      {R"({"format": "date-time"})", R"("2024-02-29T23:59:00")",
       " must have the format \"date-time\", with its time zone"},
      {R"({"pattern": "^\\S+$"})", R"("a\u00a0b")", R"( must match "^\\S+$")"},
      {R"({"pattern": "^(?<x>.)\\u00e9[\\s[]$"})", R"("éé[")", "held"},
      {R"({"pattern": "^a$"})", R"("a\n")", R"( must match "^a$")"},
  });
}

TEST_CASE("the keywords of 2020-12 are applied", "[box/contract]") {
  constexpr std::string_view tuple =
      R"({"prefixItems": [{"type": "string"}], "items": {"minimum": 1}})";
  constexpr std::string_view pair_of_ones =
      R"({"contains": {"const": 1}, "minContains": 2, "maxContains": 2})";
  constexpr std::string_view closed = R"({"unevaluatedProperties": false, "anyOf": [
      {"properties": {"a": {"type": "string"}}}, {"properties": {"b": true}}]})";
  constexpr std::string_view generic = R"({"$id": "https://example.com/a/names", "$ref": "../list",
      "$defs": {"name": {"$dynamicAnchor": "item", "type": "string"},
                "list": {"$id": "/list", "items": {"$dynamicRef": "#item"}, "$defs": {"any": {"$dynamicAnchor": "item"}}}}})";
  check_all({
      {tuple, R"(["a", 1])", "held"},
      {tuple, R"(["a", 0])", "/1 must be at least 1"},
      {pair_of_ones, "[1, 2, 1]", "held"},
      {pair_of_ones, "[1, 1, 1]", " must have at most 2 items of the kind that it contains"},
      {closed, R"({"a": "x", "b": 1})", "held"},
      {closed, R"({"a": 1, "b": 1})", "/a must not be there"},
      {R"({"allOf": [{"prefixItems": [true]}], "unevaluatedItems": false})", "[1, 2]",
       "/1 must not be there"},
      {R"({"dependentRequired": {"a": ["b"]}})", R"({"a": 1})",
       R"( must meet the dependencies {"a":["b"]})"},
      {R"({"$ref": "#n", "maximum": 1, "$defs": {"n": {"$anchor": "n", "minimum": 0}}})", "2",
       " must be at most 1"},
      {generic, "[1]", "/0 must be a string"},
      {R"({"format": "cuid2", "pattern": "^[a-z]+$", "x-note": 1, "contentEncoding": "base64"})",
       R"("a")", "held"},
      {R"x({"pattern": "^(?!\\.)(.)\\1"})x", R"("aa")", "held"},
      {R"x({"pattern": "^(?!\\.)(.)\\1"})x", R"("..")", R"x( must match "^(?!\\.)(.)\\1")x"},
  });
}

TEST_CASE("each format takes its own texts, and not their lookalikes", "[box/contract]") {
  const std::string_view cases[][3] = {{"email", "a.b+c@example.com", "a..b@example.com"},
                                       {"hostname", "a-1.example.com", "-a.example.com"},
                                       {"ipv4", "10.0.0.255", "10.0.0.256"},
                                       {"ipv6", "::ffff:10.0.0.1", "1::2::3"},
                                       {"uri", "https://u@[::1]:80/a%20b?c#d", "/a/b"},
                                       {"uri-reference", "../a?b", "a b"},
                                       {"iri", "https://é.example/ü", "é"},
                                       {"uuid", "123e4567-e89b-12d3-a456-426614174000", "123e4567"},
                                       {"duration", "P1DT1.5S", "P1DT"},
                                       {"json-pointer", "/a~1b", "/a~"},
                                       {"regex", "^a+$", "^(a"},
                                       {"time", "23:59:60Z", "23:59:00"}};
  for (const auto& [format, good, bad] : cases) {
    INFO(format);
    const std::string schema = text::format(R"({{"format": "{}"}})", format);
    CHECK(contract_verdict(schema, good) == "held");
    CHECK(contains(contract_verdict(schema, bad), "must have the format"));
  }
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
  CHECK(contract_verdict(R"x({"pattern": "^(?=a)(a|aa)+$"})x", std::string(200, 'a') + "!") ==
        "undecided");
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
      {R"({"minContains": 2})", "without \"contains\""},
      {R"({"definitions": {"unused": {"nullable": true}}})", "nullable"},
      {R"({"format": "emial"})", "would not be checked"},
      {R"({"then": true})", "without \"if\""},
      {R"({"if": true})", "without \"then\""},
      {R"({"items": {}, "additionalItems": false})", "unless \"items\" is a list"},
      {R"({"$schema": "http://json-schema.org/draft-07/schema#", "items": {"$ref": "#", "minimum": 1}})",
       "beside \"$ref\""},
      {R"({"$schema": "http://json-schema.org/draft-04/schema#"})", "are known"},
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
      {R"x({"pattern": "(?=a"})x", "cannot be used"}};
  for (const auto& [schema, wanted] : cases) {
    const auto contract = box::Contract::compile(parsed(schema), "$");
    INFO(schema);
    REQUIRE_FALSE(contract);
    CHECK(contains(describe(contract.error()), wanted));
  }
}
