#include <algorithm>

#include "core/text/text.hpp"
#include "guard/rules/contract_changes.hpp"
#include "support/catch.hpp"

namespace babelci::test {
namespace {

bool is_looser(const std::string& before, const std::string& after) {
  const auto changes =
      guard::changes_between(parsed("{" + before + "}"), parsed("{" + after + "}"));
  REQUIRE_FALSE(changes.empty());
  return std::any_of(changes.begin(), changes.end(),
                     [](const auto& change) { return change.is_looser; });
}

std::string one_rule(std::string_view effect, std::string_view keys) {
  return text::format(R"("rules": [{{"id": "r", "effect": "{}", {}}}])", effect, keys);
}

}  // namespace

TEST_CASE("a change that loosens a contract is told from its reverse", "[guard/rules]") {
  const std::string writes = R"("writes": ["a"])";
  const std::string push = R"("command": ["git", "push"])";
  const std::pair<std::string, std::string> from_tight_to_loose[] = {
      {one_rule("block", writes), ""},
      {one_rule("block", writes), one_rule("warn", writes)},
      {one_rule("block", R"("writes": ["a", "b"])"), one_rule("block", writes)},
      {one_rule("block", writes), one_rule("block", writes + R"(, "existing": true)")},
      {one_rule("block", push), one_rule("block", push + R"(, "branch": ["main"])")},
      {one_rule("block", push), one_rule("block", push + R"(, "except": [{"any_arg": ["-n"]}])")},
      {one_rule("allow", push + R"(, "needs_approval": true)"), ""},
      {R"("packs": ["history", "tests"])", R"("packs": ["tests"])"},
      {R"("wrappers": [["quietly"]])", ""},
      {"", R"("overrides": [{"id": "history:force", "off": true}])"},
      {"", R"("overrides": [{"id": "history:force", "except": [{"branch": ["a"]}]}])"},
      {R"("default": "block")", R"("default": "allow")"}};
  for (const auto& [tight, loose] : from_tight_to_loose) {
    INFO(tight << " to " << loose);
    CHECK(is_looser(tight, loose));
    CHECK_FALSE(is_looser(loose, tight));
  }
}

TEST_CASE("under blocking by default, a wrapper or a rule with conditions allows more",
          "[guard/rules]") {
  const std::string blocks = R"("default": "block")";
  CHECK(is_looser(blocks, blocks + R"(, "wrappers": [["sudo"]])"));
  CHECK(is_looser(blocks, blocks + ", " + one_rule("allow", R"("tool": "a", "once": true)")));
}

TEST_CASE("a rule's source is prose", "[guard/rules]") {
  CHECK_FALSE(
      is_looser(one_rule("block", R"("tool": "a", "source": {"file": "A.md", "line": 1})"),
                one_rule("block", R"("tool": "a", "source": {"file": "A.md", "line": 2})")));
}

}  // namespace babelci::test
