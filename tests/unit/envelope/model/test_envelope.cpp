#include <cmath>
#include <functional>

#include "core/base/embedded.hpp"
#include "core/base/timestamp.hpp"
#include "core/text/text.hpp"
#include "envelope/model/log.hpp"
#include "envelope/model/names.hpp"
#include "support/catch.hpp"
#include "support/schemas.hpp"

using namespace babelci;
using namespace babelci::envelope;
using test::must;
using test::parsed;

namespace {

Builder plain() { return Builder("a", "b").chain("c", 0).at("2026-03-01T10:00:00Z").payload("p"); }

std::string line(std::string chain, std::int64_t seq) {
  return json::compact(to_json(plain().chain(std::move(chain), seq).verified("x", 1).draft()));
}

/// A valid envelope with some of its top-level members replaced.
json::Value with(std::string_view members) {
  json::Value value = parsed(line("c", 0));
  const json::Value changes = parsed("{" + std::string(members) + "}");
  for (const json::Member& member : *changes.object())
    value.object()->set(member.key, member.value);
  return value;
}

std::string fired(const Builder& builder) {
  const Report report = check(builder.draft());
  std::vector<std::string> ids;
  for (const Violation& error : report.errors) ids.push_back(error.rule);
  for (const Violation& warning : report.warnings) ids.push_back(warning.rule);
  for (const Pattern& pattern : report.patterns) ids.push_back(pattern.name);
  return text::join(ids, " ");
}

Builder sent(Intent intent, double score) { return plain().intent(intent).reported("x", score); }

}  // namespace

TEST_CASE("each rule and pattern fires at its edge, and not short of it", "[envelope/model]") {
  using enum Intent;
  const Ground policy{"rule", envelope::Authority::policy};
  const Ground waivable{"law", envelope::Authority::regulatory, true};
  const Trajectory worse{"trend", Direction::degrading, {}, 2};
  const std::pair<Builder, std::string_view> cases[] = {
      {sent(speculate, 0.7), "M1"},
      {sent(speculate, 0.69), ""},
      {sent(request_action, 0.3), "M2"},
      {sent(request_action, 0.31), ""},
      {sent(request_action, 0.3).ground(policy), ""},
      {sent(inform, 1).ground(waivable).ground(waivable), "M3 M3"},
      {sent(inform, 1).claim({"y", 0.51}).claim({"z", 0.5}), "M4"},
      {sent(inform, 1).chain("c", -1), "M5"},
      {sent(escalate, 1).audience(Register::customer_external), "S1"},
      {sent(persuade, 0.39).affect({0, 0, 0.51}), "S2 CONTRADICTION_SIGNAL"},
      {sent(persuade, 0.4).affect({0, 0, 0.51}), ""},
      {sent(persuade, 0.39).affect({0, 0, 0.5}), ""},
      {sent(inform, 0.49).reported("y", 0.1), "S3"},
      {sent(inform, 0.5).trajectory(worse), "S4"},
      {sent(inform, 1).trajectory(worse).audience(Register::board_facing), "S4 LOADED_INFORM"},
      {sent(inform, 1).audience(Register::regulatory), "S5"},
      {sent(inform, 1).derived("y", 0.81).derived("z", 0.8), "S6"},
      {sent(flag_risk, 0.8).affect({0, -0.1, 0.1}), "CALM_ALERT"},
      {sent(flag_risk, 0.8).affect({0, 0, 0.1}), ""},
      {sent(escalate, 1).affect({-0.4, 0, -0.4}).trajectory(worse), "RELUCTANT_ESCALATION"},
      {sent(escalate, 1).affect({-0.3, 0, -0.4}).trajectory(worse), ""},
      {sent(delegate, 0.9).affect({0, 0, 0.6}).ground(policy), "CONFIDENT_DELEGATION"},
      {sent(delegate, 0.9).affect({0, 0, 0.6}), ""},
      {sent(speculate, 2), "STRUCT"},
      {sent(inform, std::nan("")), "STRUCT"},
      {sent(inform, 1).payload("\xFF"), "STRUCT"},
      {plain(), "STRUCT"}};
  for (const auto& one : cases) CHECK(fired(one.first) == one.second);
}

TEST_CASE("a wrong shape is named by its path", "[envelope/model]") {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"("meta": [])", "$.meta"},
      {R"("intent": "inform")", "$.intent"},
      {R"("register": null)", "$.register"},
      {R"("payload": "")", "$.payload"},
      {R"("confidence": {})", "$.confidence"},
      {R"("confidence": [])", "$.confidence"},
      {R"("confidence": [7])", "$.confidence[0]"},
      {R"("confidence": [{"assertion": "x", "score": "0.5"}])", "$.confidence[0].score"},
      {R"("confidence": [{"assertion": "x"}])", "$.confidence[0].score"},
      {R"("confidence": [{"assertion": "x", "score": 0, "decay": 7}])", "$.confidence[0].decay"},
      {R"("affect": {"expansion": 0, "activation": 0})", "$.affect.certainty"},
      {R"("grounds": "none")", "$.grounds"},
      {R"("grounds": [{"constraint": "x", "authority": "POLICY", "override": 1}])",
       "$.grounds[0].override"},
      {R"("trajectory": {"pattern": "x", "direction": "STABLE", "prior_handoffs": 1.5})",
       "$.trajectory.prior_handoffs"}};
  for (const auto& one : cases) {
    const Report report = check(with(one.first));
    REQUIRE(report.errors.size() == 1);
    CHECK(report.errors[0].rule == "STRUCT");
    CHECK(report.errors[0].path == one.second);
  }
  CHECK(check(with(R"("intent": 1, "payload": 2)")).errors.size() == 2);
  CHECK(check(with(R"("affect": null, "grounds": null, "extra": [1])")).valid());
}

TEST_CASE("a built envelope reads back as it was written", "[envelope/model]") {
  const Envelope built = must(plain()
                                  .claim({"x", 0.5, Basis::pattern_match, "id", "7d"})
                                  .affect({-1, 0.5, 1})
                                  .ground({"rule", envelope::Authority::executive, true})
                                  .trajectory({"trend", Direction::inflecting, "3w", 4})
                                  .build());
  const Envelope back = must(read(to_json(built)));
  CHECK(to_json(back) == to_json(built));
  CHECK(back.claims.at(0).id == "id");
  CHECK(back.trajectory->prior_handoffs == 4);
  CHECK(sent(Intent::speculate, 0.9).build().error().message.starts_with("M1: "));
}

TEST_CASE("the schema lists the spellings that the reader takes", "[envelope/model]") {
  const json::Value keys = parsed(embedded::file("schema/envelope.schema.json"))["properties"];
  const auto listed = [](const json::Value& schema) {
    std::vector<std::string_view> words;
    for (const json::Value& word : schema["enum"].items()) {
      if (!word.is_null()) words.push_back(word.text());
    }
    return text::join(words, " ");
  };
  CHECK(listed(keys["intent"]) == text::join(intent_names, " "));
  CHECK(listed(keys["register"]) == text::join(register_names, " "));
  CHECK(listed(keys["confidence"]["items"]["properties"]["basis"]) == text::join(basis_names, " "));
  CHECK(listed(keys["grounds"]["items"]["properties"]["authority"]) ==
        text::join(authority_names, " "));
  CHECK(listed(keys["trajectory"]["properties"]["direction"]) == text::join(direction_names, " "));
}

TEST_CASE("the reader agrees with its schema on every changed field", "[envelope/model]") {
  test::hold_together(
      {"envelope", parsed(R"({
      "meta": {"version": "babel/0.2", "timestamp": "2026-03-01T10:00:00Z", "sender": "a",
               "recipient": "b", "chain_id": "c", "seq": 0},
      "intent": "INFORM", "register": "ENGINEERING", "payload": "p",
      "confidence": [{"assertion": "a", "score": 0.5, "basis": "DERIVED", "id": "i", "decay": "7d", "source": "s"}],
      "affect": {"expansion": 0, "activation": 0, "certainty": 0},
      "grounds": [{"constraint": "c", "authority": "POLICY", "override": false}],
      "trajectory": {"pattern": "p", "direction": "STABLE", "duration": "d", "prior_handoffs": 1}})"),
       [](const json::Value& document) { return test::status_of(read(document)); }});
}

TEST_CASE("timestamps are compared as times, at the coarser precision", "[envelope/model]") {
  const auto at = [](std::string_view text) { return read_timestamp(text).value(); };
  CHECK(at("2024-02-29T12:00:00Z").start_us == 1709208000'000000);
  CHECK(at("20240229T133000+0130").start_us == 1709208000'000000);
  CHECK(at("2024-02-29 07:00:00.250000999-05").start_us == 1709208000'250000);
  CHECK(at("2026-03-01T11:00:00+02:00").is_before(at("2026-03-01T10:00:00Z")));
  CHECK_FALSE(at("2026-03-01T10:00:00Z").is_before(at("2026-03-01T10:00:00.5Z")));
  for (const char* const bad : {"", "noon", "2026-02-29", "2026-13-01", "2026-03-01T25:00",
                                "2026-03-01T10", "2026-03-01T10:00:00.", "2026-03-01T10:00Z!"}) {
    CHECK_FALSE(read_timestamp(bad));
  }
}

TEST_CASE("one envelope, a list and JSON Lines are told apart", "[envelope/model]") {
  const std::string one = line("c", 0);
  const auto shape = [](const std::string& text) -> std::string {
    const Result<Log> log = read_log(text);
    if (!log) return "error";
    std::string out = log->is_single ? "single" : "several";
    for (const Entry& entry : log->entries) {
      out += text::format(" {}{}", entry.position.line,
                          !entry.is_json                   ? "!"
                          : entry.reading.problems.empty() ? ""
                                                           : "?");
    }
    return out;
  };
  CHECK(shape("\n" + one) == "single 2");
  CHECK(shape("[" + one + "]") == "several 1");
  CHECK(shape("[\n" + one + ",\n7,\n[1],\n" + one + "]") == "several 2 3? 4? 5");
  CHECK(shape(one + "\r\n\r\n" + one + "\r\n") == "several 1 3");
  CHECK(shape("[INFO] start\n" + one + "\n{\"meta\n" + one) == "several 1! 2 3! 4");
  CHECK(shape("[\n" + one + "\n") == "error");
  CHECK(shape("[]") == "error");
  CHECK(shape("") == "error");
}

TEST_CASE("the next seq follows the chain's highest", "[envelope/model]") {
  const std::string log = line("c", 4) + "\n" + line("cc", 9) + "\n" + line("c", 2) + "\n{\"me";
  CHECK(must(next_seq(log, "c")) == 5);
  CHECK(must(next_seq(log, "d")) == 0);
  CHECK(must(next_seq("", "c")) == 0);
  CHECK(must(next_seq(json::canonical(parsed(line("é", 1))), "é")) == 2);
  CHECK_FALSE(next_seq(json::pretty(parsed(line("c", 0))), "c"));
  CHECK_FALSE(next_seq("notes\n", "c"));
}
