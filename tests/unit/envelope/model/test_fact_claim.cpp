#include "handoff/model/claim.hpp"
#include "support/catch.hpp"

using namespace babelci;

TEST_CASE("only an object of the exact shape is read as a claim", "[envelope/model]") {
  const auto is_claim = [](const char* kind, std::string_view value) {
    return read_claim({"id", kind, CanonicalValue::of(test::parsed(value)), "source"}).has_value();
  };
  CHECK(is_claim("claim", R"({"value": null, "basis": "DERIVED", "score": 1})"));
  CHECK(is_claim("claim", R"({"value": [1], "basis": "UNKNOWN"})"));
  CHECK_FALSE(is_claim("fact", R"({"value": 1, "basis": "DERIVED"})"));
  for (const char* const value :
       {R"("text")", R"({"basis": "DERIVED", "score": 1})", R"({"value": 1, "basis": "GUESS"})",
        R"({"value": 1, "basis": "DERIVED", "score": 2})",
        R"({"value": 1, "basis": "DERIVED", "score": "1"})",
        R"({"value": 1, "basis": "DERIVED", "note": "more"})"}) {
    CHECK_FALSE(is_claim("claim", value));
  }
}

TEST_CASE("naming a guess is no rise, and a first score is one", "[envelope/model]") {
  CHECK_FALSE(FactClaim{1, "SPECULATION"}.is_surer_than({1, "UNKNOWN"}));
  CHECK(FactClaim{1, "PATTERN_MATCH"}.is_surer_than({1, "UNKNOWN"}));
  CHECK(FactClaim{1, "REPORTED", 0.5}.is_surer_than({1, "REPORTED"}));
}
