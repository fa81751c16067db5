#include "core/json/mend.hpp"
#include "support/catch.hpp"

using namespace babelci;

TEST_CASE("mending touches only what JSON cannot hold", "[core/json]") {
  CHECK(json::mend(R"([NaN, -Infinity,Infinity, -1, "NaN \" NaN"])") ==
        R"(["NaN", "-Infinity","Infinity", -1, "NaN \" NaN"])");
  CHECK(json::mend(R"("\ud83d\ude00 \\ud83d \ude00 \ud83d")") ==
        R"("\ud83d\ude00 \\ud83d \ufffd \ufffd")");
  CHECK_FALSE(json::parse_mended("[NaNa]"));
  CHECK(json::is_non_finite("-Infinity"));
  for (const json::Value& other : json::Array{"", "NaNa", 1, nullptr})
    CHECK_FALSE(json::is_non_finite(other));
}

TEST_CASE("a string that spells JSON is opened, and any other stays", "[core/json]") {
  CHECK(json::compact(json::unquoted(R"({"a": NaN, "b": "\ud83d"})")) ==
        "{\"a\":\"NaN\",\"b\":\"\uFFFD\"}");
  CHECK(json::unquoted("it was NaN").text() == "it was NaN");
  CHECK(json::unquoted(7) == json::Value(7));
}
