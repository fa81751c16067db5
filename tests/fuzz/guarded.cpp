#include "guarded.hpp"

#include "guard/report/decision.hpp"
#include "guard/store/project_guard.hpp"
#include "properties.hpp"
#include "support/fake_disk.hpp"
#include "support/fake_workspace.hpp"

namespace babelci::fuzz {
namespace {

constexpr std::string_view rules = R"({"babel_intent": "0.2", "wrappers": [["quietly"]],
  "packs": ["keep-work", "history", "git-hooks", "secrets", "outside", "tests"], "rules": [
  {"id": "trunk", "effect": "block", "command": ["git", "commit"], "branch": ["main"]},
  {"id": "debug", "effect": "warn", "adds": ["^debug"], "except": [{"writes": ["*.md"]}]},
  {"id": "old", "effect": "block", "writes": ["src"], "existing": true},
  {"id": "tasks", "effect": "block", "command": ["{ninja,yarn}"], "except": [{"any_arg": ["test"]}]},
  {"id": "force", "effect": "block", "command": ["git", "push"], "any_arg": ["--force*", "-f"]},
  {"id": "ledger", "effect": "block", "writes": ["ledger/**", "**/*.pem"]},
  {"id": "release", "effect": "allow", "command": ["make", "release"], "needs_approval": true},
  {"id": "publish", "effect": "allow", "command": ["npm", "publish"], "once": true}]})";

test::FakeDisk project() {
  test::FakeDisk disk;
  disk.files = {"/p/README.md", "/p/src/a.c", "/p/src/key.pem", "/p/ledger/1.sql", "/tmp/x"};
  disk.links = {{"/p/link", "ledger"}, {"/p/loop", "loop"}};
  return disk;
}

}  // namespace

guard::Decision checked_decision(const guard::Action& action) {
  static const guard::Contract contract = *guard::read_contract(*json::parse(rules));
  static const test::FakeDisk disk = project();
  test::FakeWorkspace workspace;
  workspace.repository = "/p";
  workspace.committed = {"/p/src/a.c"};
  workspace.contents = {{"/p/src/a.c", "debug a\nint b;\n"}};
  guard::MemoryStore state;
  const guard::Situation situation{{"/p", "/p", "/home/me", disk, {}, &workspace},
                                   app::installation(),
                                   state,
                                   0,
                                   [](const auto&) { return std::string(); },
                                   false};
  guard::Decision decision =
      required(guard::decide(contract, action, situation), "every action gets a decision");
  require(decision.allows() == decision.reasons.empty(), "only a refusal has reasons");
  require_printable(report::decision_text(decision));
  require_json(report::decision_json(decision));
  return decision;
}

}  // namespace babelci::fuzz
