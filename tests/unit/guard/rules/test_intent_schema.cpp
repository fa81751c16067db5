#include "guard/rules/contract.hpp"
#include "support/catch.hpp"
#include "support/schemas.hpp"

using namespace babelci;

TEST_CASE("the contract's reader agrees with its schema on every changed field", "[guard/rules]") {
  const json::Value contract = test::parsed(R"({
    "babel_intent": "0.2", "objective": "o", "default": "allow",
    "rules": [
      {"id": "send", "effect": "allow", "constraint": "C1", "reason": "r", "command": ["send"],
       "any_arg": ["*"], "needs_evidence": ["e"], "assumes": ["a"], "needs_approval": true,
       "once": true, "probe": ["sent"],
       "examples": {"match": ["send it"], "pass": [{"tool": "Read"}]}},
      {"id": "edit", "effect": "block", "writes": ["a/**"]},
      {"id": "log", "effect": "warn", "command": ["a"], "env": ["A=*"], "folder": ["web"], "branch": ["main"],
       "reads": ["a"], "removes": ["a"], "adds": ["a"], "drops": ["a"], "existing": true,
       "recursive": true, "outside": true, "except": [{"any_arg": ["-n"], "writes": ["b"]}],
       "source": {"file": "AGENTS.md", "line": 3, "text": "No logs."}},
      {"id": "mail", "effect": "block", "tool": "mail*", "where": {"/to": "*"}}],
    "packs": ["history"], "wrappers": [["quietly"]],
    "overrides": [{"id": "history:force", "off": true, "reason": "r", "except": [{"branch": ["a"]}]}],
    "evidence": [{"id": "e", "run": ["make"], "max_age_s": 60, "watch": ["src/**"]}],
    "assumptions": [{"id": "a", "statement": "s", "watch": ["a"]}],
    "acceptance": [{"id": "done", "statement": "s", "evidence": ["e"]}]})");
  const auto read = [](const json::Value& document) {
    return test::status_of(guard::read_contract(document));
  };
  test::hold_together({"intent",
                       contract,
                       read,
                       {"is not defined under", "takes no conditions", "no pack has a rule",
                        "not part of version 0.1", "this pattern cannot be used"},
                       true});
}
