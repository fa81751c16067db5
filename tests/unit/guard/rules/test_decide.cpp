#include "guard/rules/matching.hpp"
#include "guard/rules/plan.hpp"
#include "unit/guard/rules/world.hpp"

namespace babelci::test {
namespace {

using guard::Cause;
using guard::Verdict;
constexpr Verdict hold = Verdict::revalidation_required;

std::string with_rules(const std::string& rules, const std::string& more = "") {
  return R"({"babel_intent": "0.1", "rules": [)" + rules + "]" + more + "}";
}

std::string with_keys(const std::string& keys) {
  return R"({"babel_intent": "0.2", )" + keys + "}";
}

const char* const grounds = R"(,
  "evidence": [{"id": "e", "run": ["true"], "watch": ["src"], "max_age_s": 60}],
  "assumptions": [{"id": "a", "statement": "S.", "watch": ["store/schema.sql"]}],
  "acceptance": [{"id": "c", "statement": "C.", "evidence": ["e"]}])";

using guard::Outcome;

void approve(GuardWorld& world, std::optional<std::string> action = {}) {
  world.record(
      guard::entry::approved({"r", std::move(action), world.contract.digest, world.now + 10}));
}

std::string perform(GuardWorld& world, const std::string& command, Outcome outcome) {
  const guard::Decision decision = world.run(command);
  REQUIRE(decision.allows());
  world.record(guard::entry::claimed(decision.claims.at(0)));
  world.record(guard::entry::finished(decision.claims[0].action, outcome));
  return decision.claims[0].action;
}

void produce(GuardWorld& world, bool passed) {
  world.record(
      guard::entry::evidence({"e", passed, world.contract.evidence[0].definition(), world.files}));
}

}  // namespace

TEST_CASE("a faulty contract is refused at its place", "[guard/rules]") {
  const std::pair<std::string, const char*> cases[] = {
      {"{}", "$.babel_intent"},
      {"[]", "$"},
      {with_rules("", R"(, "defualt": "block")"), "$.defualt"},
      {with_rules("3"), "$.rules[0]"},
      {with_rules(R"({"id": "r", "effect": "block"})"), "$.rules[0]"},
      {with_rules(R"({"id": "r", "effect": "deny", "tool": "x"})"), "$.rules[0].effect"},
      {with_rules(R"({"id": "r", "effect": "block", "command": ["git push"]})"),
       "$.rules[0].command"},
      {with_rules(R"({"id": "r", "effect": "block", "tool": "x", "writes": []})"),
       "$.rules[0].writes"},
      {with_rules(R"({"id": "r", "effect": "block", "tool": "x", "once": true})"),
       "$.rules[0].effect"},
      {with_rules(R"({"id": "r", "effect": "block", "any_arg": ["-f"]})"), "$.rules[0].any_arg"},
      {with_rules(R"({"id": "r", "effect": "block", "where": {"to": "x"}})"),
       "$.rules[0].where.to"},
      {with_rules(R"({"id": "r", "effect": "allow", "tool": "x", "assumes": ["b"]})", grounds),
       "$.rules[0].assumes[0]"},
      {with_rules(R"({"id": "r", "effect": "block", "tool": "x"},
                     {"id": "r", "effect": "block", "tool": "y"})"),
       "$.rules[1].id"},
      {with_rules(R"({"id": "r", "effect": "warn", "tool": "x"})"), "$.rules[0].effect"},
      {with_rules(R"({"id": "r", "effect": "block", "reads": ["a"]})"), "$.rules[0].reads"},
      {with_keys(R"("packs": ["histroy"])"), "$.packs[0]"},
      {with_keys(R"("wrappers": ["rtk"])"), "$.wrappers[0]"},
      {with_keys(R"("overrides": [{"id": "history:forse", "off": true}])"), "$.overrides[0].id"},
      {with_keys(R"("rules": [{"id": "history:force", "effect": "warn", "tool": "x"}])"),
       "$.rules[0].id"},
      {with_keys(R"("rules": [{"id": "r", "effect": "warn", "adds": ["a", "log("]}])"),
       "$.rules[0].adds[1]"},
      {with_keys(R"("rules": [{"id": "r", "effect": "warn", "branch": ["main"]}])"), "$.rules[0]"},
      {with_keys(R"("rules": [{"id": "r", "effect": "warn", "tool": "x", "existing": true}])"),
       "$.rules[0].existing"},
      {with_keys(R"("rules": [{"id": "r", "effect": "warn", "tool": "x", "except": [{}]}])"),
       "$.rules[0].except[0]"}};
  for (const auto& [text, where] : cases) {
    INFO(text);
    const Result<guard::Contract> contract = guard::read_contract(parsed(text));
    REQUIRE_FALSE(contract);
    CHECK(contract.error().where == where);
  }
}

TEST_CASE("each host's tools are understood", "[guard/rules]") {
  GuardWorld world(with_rules(R"({"id": "r", "effect": "block", "writes": ["store/ledger"]})"));
  const std::pair<const char*, const char*> writes[] = {
      {"Write", R"({"file_path": "/home/me/project/store/ledger/a"})"},
      {"MultiEdit", R"({"file_path": "shortcut/a"})"},
      {"NotebookEdit", R"({"notebook_path": "store/ledger/a.ipynb"})"},
      {"write_file", R"({"file_path": "./store//ledger/a"})"},
      {"replace", R"({"file_path": "src/../store/ledger/a"})"},
      {"mcp__files__move_file", R"({"source": "store", "destination": "books"})"},
      {"apply_patch", R"({"input": "*** Begin Patch\r\n *** Update File: store/ledger/a \r\n"})"},
      {"run_shell_command", R"({"command": "rm -r ledger", "dir_path": "store"})"},
      {"shell", R"({"command": ["bash", "-lc", "rm -r ledger"], "workdir": "store"})"},
      {"PowerShell", R"({"command": "Remove-Item -Recurse store\\ledger"})"}};
  for (const auto& [tool, input] : writes) {
    INFO(tool);
    CHECK(world.call(tool, input).rules == std::vector<std::string>{"r"});
  }
  CHECK(world.call("Read", R"({"file_path": "store/ledger/a"})").allows());
  CHECK(world.call("Write", R"({"file_path": "/elsewhere/store/ledger/a"})").allows());
  CHECK(world.call("Write", R"({"file_path": "a.sh", "content": "rm -r store"})").allows());
  CHECK(world.call("Write", "{}").verdict == hold);
  CHECK(world.call("Bash", R"({"command": 3})").verdict == hold);
}

TEST_CASE("blocking by default needs a rule for every command and tool", "[guard/rules]") {
  GuardWorld world(with_rules(R"(
    {"id": "t", "effect": "allow", "command": ["make", "test"]},
    {"id": "n", "effect": "allow", "command": ["npx", "jest"]},
    {"id": "w", "effect": "allow", "writes": ["src/**"]},
    {"id": "m", "effect": "allow", "tool": "mail", "where": {"/to": "*@example.com"}})",
                              R"(, "default": "block")"));
  for (const char* const command :
       {"make test", "cd src && timeout 5 make -j4 test 2>&1", "bash -c 'make test'", "npx jest",
        "rm src/a.c", "babelci brief", "babelci guard run -- make test", "make test > log"}) {
    INFO(command);
    CHECK(world.run(command).allows());
  }
  for (const char* const command :
       {"ls", "make test; ls", "make test $(ls)", "make all test", "sudo make test", "rm src/a b",
        "rm src/a $b", "ls > src/a", "> a", "babelci guard run -- ls", "sh script.sh", "$X y"}) {
    INFO(command);
    CHECK(world.run(command).verdict == Verdict::block);
  }
  CHECK(world.call("Grep", "{}").allows());
  CHECK(world.call("mcp__babelci__brief", "{}").allows());
  CHECK(world.call("Edit", R"({"file_path": "src/a.c"})").allows());
  CHECK(world.call("mail", R"({"to": ["a@example.com"]})").allows());
  CHECK_FALSE(world.call("Edit", R"({"file_path": "src/../a.c"})").allows());
  CHECK_FALSE(world.call("mail", R"({"to": ["a@example.com", "b@example.org"]})").allows());
  CHECK_FALSE(world.call("WebFetch", "{}").allows());
}

TEST_CASE("an action that runs once is known by its words and its folder", "[guard/rules]") {
  GuardWorld world(
      with_rules(R"({"id": "r", "effect": "allow", "command": ["send"], "once": true})"));
  approve(world);
  const std::string id = perform(world, "./send a", Outcome::succeeded);
  for (const char* const same : {"send  'a'", "ls; timeout 9 bin/send a | tail", "x=a; send $x",
                                 "cd src/.. && sh send a", "send b; send b"}) {
    INFO(same);
    CHECK(world.run(same).verdict == Verdict::block);
  }
  CHECK(world.call("run_shell_command", R"({"command": "send a", "description": "d"})").verdict ==
        Verdict::block);
  CHECK(world.run("send b").allows());
  CHECK(world.run("cd src && send a").allows());
  CHECK(world.run("for x in b c; do send $x; done").claims.size() == 2);
  CHECK(world.run("while :; do send b; done").verdict == hold);

  approve(world, id);
  perform(world, "send a", Outcome::succeeded);
  CHECK(world.run("send a").verdict == Verdict::block);
  perform(world, "send b", Outcome::failed);
  perform(world, "send b", Outcome::unknown);
  approve(world);
  CHECK(world.run("send b").reasons.at(0).cause == Cause::unknown_outcome);
}

TEST_CASE("a failure speaks only for the last command", "[guard/rules]") {
  GuardWorld world(
      with_rules(R"({"id": "r", "effect": "allow", "command": ["send"], "once": true})"));
  for (const char* const last : {"send", "cd src && send > log", "a; sh -c 'b; send'"}) {
    CHECK(world.run(last).claims.at(0).decides_exit);
  }
  for (const char* const other : {"send; a", "send && a", "send | a", "! send", "a $(send)"}) {
    CHECK_FALSE(world.run(other).claims.at(0).decides_exit);
  }
}

TEST_CASE("an approval is for one action, for a while, under one contract", "[guard/rules]") {
  GuardWorld world(
      with_rules(R"({"id": "r", "effect": "allow", "command": ["go"], "needs_approval": true})"));
  CHECK(world.run("go a").needs_only_approval());
  CHECK_FALSE(world.run("go a; eval $x").needs_only_approval());
  approve(world, world.run("go a").reasons.at(0).action);
  CHECK(world.run("go b").verdict == hold);
  perform(world, "go a", Outcome::failed);
  CHECK(world.run("go a").verdict == hold);
  approve(world);
  CHECK(world.run("go a; go b").verdict == hold);
  CHECK(world.run("go b").allows());
  world.now += 10;
  CHECK(world.run("go b").verdict == hold);
  approve(world);
  world.contract.digest = "another";
  CHECK(world.run("ls").reasons.at(0).cause == Cause::unauthorized);
  world.authorize();
  CHECK(world.run("go b").verdict == hold);
}

TEST_CASE("evidence and assumptions go stale", "[guard/rules]") {
  GuardWorld world(with_rules(
      R"({"id": "r", "effect": "allow", "command": ["go"], "needs_evidence": ["e"], "assumes": ["a"]})",
      grounds));
  const auto says = [&](const char* command, const char* words) {
    return contains(world.run(command).reasons.at(0).message, words);
  };
  CHECK(says("go", "has not been produced"));
  produce(world, true);
  CHECK(world.run("go; touch src/a").allows());
  CHECK(says("touch src/a; go", "earlier part of this call"));
  world.now += 61;
  CHECK(says("go", "too old"));
  produce(world, false);
  CHECK(says("go", "failed"));
  produce(world, true);
  world.files = "two";
  CHECK(says("go", "its files have changed"));
  produce(world, true);
  CHECK(world.run("go").reasons.at(0).cause == Cause::assumption);
  world.authorize();
  CHECK(world.run("go").allows());
  world.contract.evidence[0].run = {"false"};
  CHECK(says("go", "definition"));
}

TEST_CASE("a plan is judged in order", "[guard/rules]") {
  GuardWorld world(with_rules(
      R"({"id": "r", "effect": "allow", "command": ["go"], "needs_evidence": ["e"], "once": true})",
      grounds));
  const auto review = [&](std::string_view plan) {
    const guard::PlanReview result = must(guard::review_plan(
        world.contract, must(guard::read_plan(parsed(plan))), world.situation()));
    std::string letters;
    for (const guard::Decision& step : result.steps) letters += name_of(step.verdict)[0];
    return letters + (result.unreached.empty() ? "" : " unreached");
  };
  CHECK(review(R"(["babelci guard evidence e", "go"])") == "AA");
  CHECK(review(R"(["go", "babelci guard evidence e"])") == "RA");
  CHECK(review(R"(["babelci guard evidence e", "go", "babelci guard run -- go"])") == "AAB");
  CHECK(review(R"(["babelci guard evidence e", "touch src/a", "go"])") == "AAR unreached");
  CHECK(review(R"(["true"])") == "A unreached");
  CHECK(world.run("go").verdict == hold);
}

TEST_CASE("a rule's examples are held against it", "[guard/rules]") {
  GuardWorld world(with_rules(R"({"id": "r", "effect": "block", "command": ["rm", "-rf"],
    "examples": {"match": ["rm -fr a", "rm -r -f a"], "pass": ["rm -r a", "rm -vrf a"]}})"));
  CHECK(guard::check_examples(world.contract, world.situation().surroundings).error().where ==
        "$.rules[0].examples.pass[1]");
}

TEST_CASE("an example does not depend on the branch or on what is committed", "[guard/rules]") {
  GuardWorld world(with_keys(R"("rules": [
    {"id": "a", "effect": "block", "command": ["git", "commit"], "branch": ["release/*"],
     "examples": {"match": ["git commit"], "pass": ["git switch fix && git commit"]}},
    {"id": "b", "effect": "block", "writes": ["store"], "existing": true,
     "examples": {"match": ["rm store/1.sql"], "pass": ["touch store/2.sql"]}}])"));
  CHECK(guard::check_examples(world.contract, world.situation().surroundings));
}

TEST_CASE("summaries leave out what could be secret", "[guard/rules]") {
  GuardWorld world(with_rules(""));
  CHECK(world.run("A=b up --token abc -pabc --id=abc x=abc 'a b' a1b2c3d4e5f6 docs/a.md").summary ==
        "up --token *** -p*** --id=*** *** *** *** docs/a.md");
  CHECK(world.call("mail", R"({"to": "a", "body": "b"})").summary == "mail(to, body)");
}

}  // namespace babelci::test
