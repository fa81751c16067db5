#include "core/json/view.hpp"
#include "support/catch.hpp"

using namespace babelci;

TEST_CASE("a view holds what the strict parser reads", "[core/json]") {
  json::Document document;
  for (const char* const text :
       {R"({"a": [1, -2.50, 1e3, 123456789012345678901234567890, {}, []], "": {"b": null}})",
        R"(["\u00e9\ud83d\ude00\n\"", true, false, "a string of more than sixteen bytes\t."])",
        " 7 ", R"("\u0000")"}) {
    CHECK(document.parse(text).to_value() == test::parsed(text));
  }
}

TEST_CASE("a wrong type or a missing key reads as nothing", "[core/json]") {
  json::Document document;
  const json::View root =
      document.parse(R"({"n": 3, "x": 1.5, "z": null, "l": ["a", ["b"], "c"]})");
  CHECK(root["n"].integer() == 3);
  CHECK_FALSE(root["x"].integer());
  CHECK(root["n"].text().empty());
  CHECK(root["z"].exists());
  CHECK_FALSE(root["l"]["a"]["b"].exists());
  std::string seen;
  for (const json::View item : root["l"].items()) seen += std::string(item.text()) + "|";
  for (const json::View item : root.items()) seen += item.text();
  root["l"].for_each_string([&](std::string_view text) { seen += text; });
  CHECK(seen == "a||c|abc");
}

TEST_CASE("what is no JSON gives no view", "[core/json]") {
  using namespace std::string_literals;
  json::Document document;
  for (const std::string& text : {""s, R"({"a": "cut)"s, "{} {}"s, "[1,]"s, "{}\0x"s,
                                  std::string(100'000, '[') + std::string(100'000, ']')}) {
    CHECK_FALSE(document.parse(text).exists());
  }
}

TEST_CASE("half a surrogate pair does not cost the record", "[core/json]") {
  json::Document document;
  CHECK(document.parse(R"("\\ud83d \ud83d\ude00 \ud83d")").text() ==
        "\\ud83d \xF0\x9F\x98\x80 \xEF\xBF\xBD");
}

TEST_CASE("an object knows its place in the text", "[core/json]") {
  json::Document document;
  const json::View root = document.parse(R"({"a": "\n\n", "b": {"c": 1}})");
  CHECK(document.offset_of(root["b"]) == 21);
  CHECK_FALSE(document.offset_of(root["a"]));
}
