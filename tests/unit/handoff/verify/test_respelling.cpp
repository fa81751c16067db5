#include "babelci/layers.hpp"
#include "handoff/world/world.hpp"
#include "support/catch.hpp"

namespace babelci {
namespace {

using Values = std::vector<std::string>;

Handoff with_values(const Values& values) {
  Handoff handoff;
  for (const std::string& value : values) {
    handoff.objects.push_back({std::to_string(handoff.objects.size()), "fact", {value}, "root"});
  }
  return handoff;
}

/// What the checkpoint layer says of a handoff that was sealed with other values than it has.
std::string complaint(const Values& sealed, const Values& received) {
  const Handoff original = with_values(sealed);
  Handoff handoff = with_values(received);
  handoff.checkpoint.state_digest = world::state_digest(original, world::commit_values(original));
  const LayerReport report = layer::checkpoint(handoff, nullptr);
  CHECK(report.status == LayerStatus::failed);
  REQUIRE(report.findings.size() == 1);
  CHECK(report.findings[0].code == Code::checkpoint_commitment_mismatch);
  return report.findings[0].detail;
}

TEST_CASE("a respelt number is named, with the cure", "[handoff/verify]") {
  CHECK(complaint({"7", "1.0"}, {"7", "1"}) ==
        "Only the spelling of numbers differs: another program rewrote 1.0 as 1 in "
        "$.objects[1].value. Copy a sealed file as it is, or seal it after that program has run.");
  CHECK(test::contains(complaint({"[-3,4,0.5]"}, {"[-3.0,4.0,0.5]"}),
                       "rewrote -3 as -3.0 in $.objects[0].value, and 1 like it."));
}

TEST_CASE("respelt numbers are found among true integers and text", "[handoff/verify]") {
  CHECK(test::contains(complaint({R"({"a":1,"b":"2 \" 3","c":[4.0,1e-07,5]})", "6", "7.0"},
                                 {R"({"a":1,"b":"2 \" 3","c":[4,1e-07,5]})", "6", "7"}),
                       "4.0 as 4 in $.objects[0].value, and 1 like it."));
  CHECK(test::contains(
      complaint(Values(200, R"({"count":3,"score":1.0})"), Values(200, R"({"count":3,"score":1})")),
      "1.0 as 1 in $.objects[0].value, and 199 like it."));
}

TEST_CASE("no other change is taken for a respelling", "[handoff/verify]") {
  const std::string changed = "The state is not the one that was sealed.";
  CHECK(complaint({"1.0"}, {"2"}) == changed);
  CHECK(complaint({"1.0", "true"}, {"1", "false"}) == changed);
  CHECK(complaint({R"("1.0")"}, {R"("1")"}) == changed);
  CHECK(complaint(Values(100, "1"), Values(100, "2")) == changed);
}

}  // namespace
}  // namespace babelci
