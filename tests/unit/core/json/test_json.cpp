#include <limits>

#include "core/base/try.hpp"
#include "core/json/path.hpp"
#include "core/json/reader.hpp"
#include "core/json/spelling.hpp"
#include "core/text/format.hpp"
#include "support/catch.hpp"

using namespace babelci;
using namespace std::string_literals;
using test::parsed;

TEST_CASE("canonical numbers are Python's", "[core/json]") {
  const std::pair<const char*, const char*> vectors[] = {
      {"-0", "0"},
      {"-0.0", "-0.0"},
      {"1E2", "100.0"},
      {"2.50", "2.5"},
      {"1e15", "1000000000000000.0"},
      {"1e16", "1e+16"},
      {"1e23", "1e+23"},
      {"0.0001", "0.0001"},
      {"0.00000015", "1.5e-07"},
      {"5e-324", "5e-324"},
      {"-1e-999", "-0.0"},
      {"1e-99999", "0.0"},
      {"1234.5678", "1234.5678"},
      {"18446744073709551616", "18446744073709551616"},
      {"-9223372036854775809", "-9223372036854775809"}};
  for (const auto& [written, canonical] : vectors) {
    CHECK(json::canonical(parsed(written)) == canonical);
  }
}

TEST_CASE("integers beyond a double keep every digit, wherever they stand", "[core/json]") {
  for (const std::size_t size : {308U, 309U, 310U, 4300U}) {
    const std::string digits(size, '9');
    for (const char* const form :
         {"{0}", "-{0}", "[{0},-{0},1.5]", R"({{"{0}":"\"{0}","a\\":{0}}})"}) {
      const std::string text = babelci::text::vformat(form, fmt::make_format_args(digits));
      CHECK(json::canonical(parsed(text)) == text);
      CHECK(json::canonical(parsed("\n   " + text + "\n   ")) == text);
    }
  }
  const std::string nines(400, '9');
  CHECK(json::canonical(parsed("[0." + nines + "," + nines + "e-400,1e-" + nines + "]")) ==
        "[1.0,1.0,0.0]");
  for (const std::string& wrong : {"0" + nines, nines + ".0", "1e" + nines, nines + "-"}) {
    CHECK_FALSE(json::parse(wrong));
  }
  CHECK(json::parse("[1, -1.5e999]").error().position.column == 5);
}

TEST_CASE("a double is the nearest one, in range or out of it", "[core/json]") {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const std::pair<const char*, double> vectors[] = {
      {"0.1", 0.1},
      {"-12.5E+2", -1250.0},
      {"2.2250738585072011e-308", 2.2250738585072011e-308},
      {"9007199254740993.0000000001", 9007199254740994.0},
      {"1.5e999", infinity},
      {"-1.5e99999999999999999999", -infinity},
      {"1.5e-99999999999999999999", 0.0}};
  for (const auto& [written, nearest] : vectors) CHECK(json::read_double(written) == nearest);
}

TEST_CASE("canonical strings are ASCII, and keys sort by code point", "[core/json]") {
  CHECK(json::canonical(parsed(R"("/\u007f\u0000\b\"é🚀")")) ==
        R"("/\u007f\u0000\b\"\u00e9\ud83d\ude80")");
  CHECK(json::canonical(parsed(R"({"🚀":1,"\uffee":{"b":[],"a":{}},"z":[{"y":"[","x":":"}]})")) ==
        R"({"z":[{"x":":","y":"["}],"\uffee":{"a":{},"b":[]},"\ud83d\ude80":1})");
}

TEST_CASE("written JSON is indented UTF-8", "[core/json]") {
  const json::Value value = parsed(R"({"b":["é",{}],"a":[]})");
  CHECK(json::pretty(value) == "{\n  \"a\": [],\n  \"b\": [\n    \"é\",\n    {}\n  ]\n}\n");
  CHECK(json::compact(value) == R"({"b":["é",{}],"a":[]})");
}

TEST_CASE("each kind of bad JSON is named, with its line", "[core/json]") {
  std::string many_keys = "{";
  for (int i = 0; i < 40; ++i) many_keys += "\"k" + std::to_string(i) + "\":0,";
  const std::pair<std::string, const char*> cases[] = {{R"({"a":1,"\u0061":2})", "duplicate key"},
                                                       {many_keys + "\"k30\":0}", "duplicate key"},
                                                       {"[1, // x\n2]", "comment"},
                                                       {"[1,]", "trailing comma"},
                                                       {"{<<<<<<< HEAD", "conflict markers"},
                                                       {"{\"a\":1, }", "trailing comma"},
                                                       {"[NaN]", "NaN"},
                                                       {"[-Infinity]", "Infinity"},
                                                       {"[True]", "Python"},
                                                       {"1e999", "too large"},
                                                       {"1e99999", "too large"},
                                                       {std::string(4301, '1'), "4300 digits"},
                                                       {std::string(6000, '1'), "4300 digits"},
                                                       {"\"\xe9t\"", "UTF-8"},
                                                       {R"("\ud800x")", "surrogate"},
                                                       {R"("\udc00")", "surrogate"},
                                                       {"{\"a\": [", "cut short"},
                                                       {"\"surrogate", "cut short"},
                                                       {"{}\0junk"s, "NUL"},
                                                       {"{} {}", "more text"},
                                                       {"{'a':1}", "quotation mark"},
                                                       {R"("C:\dir")", "escape"},
                                                       {std::string(257, '['), "256"}};
  for (const auto& [text, cause] : cases) {
    const auto result = json::parse("\n" + text);
    INFO(cause);
    REQUIRE_FALSE(result);
    INFO(result.error().message);
    CHECK(test::contains(result.error().message, cause));
    CHECK(result.error().position.line == 2);
  }
  const Position indented = json::parse("[\n    1,\n    2,\n  ]").error().position;
  CHECK((indented.line == 4 && indented.column == 3));
  CHECK(json::parse(std::string(256, '[') + std::string(256, ']')));
}

TEST_CASE("what editors and chat windows add is read through", "[core/json]") {
  for (const std::string& bytes :
       {"\xEF\xBB\xBF[\"🚀\"]"s, "\xFF\xFE[\0\"\0\x3D\xD8\x80\xDE\"\0]\0"s,
        "\xFE\xFF\0[\0\"\xD8\x3D\xDE\x80\0\"\0]"s, "```json\r\n[\"🚀\"]\r\n```\r\n"s,
        "\n~~~\n[\"🚀\"]\n~~~"s}) {
    CHECK(parsed(test::must(json::decode(bytes))) == parsed("[\"🚀\"]"));
  }
  CHECK_FALSE(json::decode("\xFF\xFE\x3D\xD8"s));
  CHECK_FALSE(json::decode("\xFF\xFE["s));
}

TEST_CASE("paths are located, and an absent one falls back on its parent", "[core/json]") {
  const std::string text = "{\"é\": 1,\n \"a\": [1, 22,\n  {\"b\": null}]}";
  const std::vector<std::string> paths{"$.a[1]", "$.a[2].b", "$.a[2].missing", "$[\"é\"]", ""};
  std::string found;
  for (const Position& at : json::locate(text, paths)) {
    found += std::to_string(at.line) + ":" + std::to_string(at.column) + " ";
  }
  CHECK(found == "2:11 3:4 3:3 1:2 0:0 ");
}

TEST_CASE("JSON Pointer", "[core/json]") {
  const json::Value value = parsed(R"({"a/b":[5,6],"~":7})");
  CHECK(*json::find_pointer(value, "/a~1b/1") == json::Value(6));
  CHECK(*json::find_pointer(value, "/~0") == json::Value(7));
  for (const char* const absent : {"/a~1b/01", "/a~1b/2", "/a~1b/", "/~", "a", "/~0/x"}) {
    CHECK(json::find_pointer(value, absent) == nullptr);
  }
}

TEST_CASE("the policy reader reports the first wrong shape", "[core/json]") {
  const json::Value value = parsed(R"({"_note":1,"tags":["a",2],"nmae":"x"})");
  Status status;
  json::Node(value, status).keys({"name", "tags"})["tags"].texts();
  REQUIRE_FALSE(status);
  CHECK(status.error().where == "$.nmae");
  CHECK(status.error().hint == "Did you mean \"name\"?");
}
