// The interface that hooks and the proxy use, over real files.

#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "guard/rules/contract.hpp"
#include "guard/rules/entries.hpp"
#include "guard/store/call_guard.hpp"
#include "guard/store/journal.hpp"
#include "guard/store/overview.hpp"
#include "support/catch.hpp"

namespace babelci::test {
namespace {

using guard::Outcome;

Result<guard::Decision> decide(const app::ToolCall& call) {
  return must(app::CallGuard::open(call)).decide();
}
Result<guard::Decision> claim(const app::ToolCall& call) {
  return must(app::CallGuard::open(call)).claim();
}

Status record(const app::ToolCall& call, Outcome outcome) {
  return app::record_outcome(call, [=] { return outcome; });
}

struct GuardedProject {
  GuardedProject() {
    const char* const text = R"({"babel_intent": "0.1", "rules": [
      {"id": "send", "effect": "allow", "command": ["send"], "once": true},
      {"id": "pay", "effect": "allow", "tool": "pay", "once": true, "needs_approval": true}]})";
    REQUIRE(os::make_folders(project.path(".babel")));
    REQUIRE(os::write_atomically(project.file("intent.json"), text));
    const std::string digest = must(guard::read_contract(parsed(text))).digest;
    REQUIRE(
        must(app::Journal::write(os::Memory(project))).record(guard::entry::authorized({digest})));
  }

  app::ToolCall shell(std::string command) const {
    return {guard::shell_action(std::move(command)), project.root};
  }

  std::string_view answer(const app::ToolCall& call) const {
    return name_of(must(decide(call)).verdict);
  }

  void perform(const app::ToolCall& call, Outcome outcome) const {
    REQUIRE(must(claim(call)).allows());
    REQUIRE(record(call, outcome));
  }

  os::ScratchFolder folder = must(os::ScratchFolder::create());
  os::Project project{folder.path(), folder.path()};
};

}  // namespace

TEST_CASE("a plain call leaves the journal as it was", "[guard/store]") {
  const GuardedProject p;
  const std::string before = must(os::read_file(app::Journal::path_in(os::Memory(p.project))));
  p.perform(p.shell("ls"), Outcome::succeeded);
  CHECK(must(os::read_file(app::Journal::path_in(os::Memory(p.project)))) == before);
}

TEST_CASE("an outcome finds its claim after the host has changed folder", "[guard/store]") {
  const GuardedProject p;
  const app::ToolCall call = p.shell("cd sub && send a");
  REQUIRE(must(claim(call)).allows());
  CHECK(p.answer(call) == "REVALIDATION_REQUIRED");
  REQUIRE(record({call.action, p.project.root + "/sub"}, Outcome::succeeded));
  CHECK(p.answer(call) == "BLOCK");
  CHECK(contains(app::guard_notes(p.project).at(0), "Already done"));
}

TEST_CASE("only an action's own failure frees it", "[guard/store]") {
  const GuardedProject p;
  p.perform(p.shell("send a"), Outcome::failed);
  CHECK(p.answer(p.shell("send a")) == "ALLOW");
  p.perform(p.shell("send a; false"), Outcome::failed);
  CHECK(p.answer(p.shell("send a")) == "REVALIDATION_REQUIRED");

  const app::ToolCall first{guard::shell_action("send b"), p.project.root, "1"};
  REQUIRE(must(claim(first)).allows());
  REQUIRE(record({first.action, first.folder, "2"}, Outcome::failed));
  CHECK(p.answer(first) == "REVALIDATION_REQUIRED");
  CHECK(contains(app::guard_overview(p.project).next, "reconcile"));
}

TEST_CASE("a call that the host's user approved still runs once", "[guard/store]") {
  const GuardedProject p;
  const app::ToolCall call{{"pay", parsed(R"({"to": "a", "sum": 1})")}, p.project.root};
  CHECK(must(claim(call)).needs_only_approval());
  CHECK(must(claim(call)).needs_only_approval());
  REQUIRE(record(call, Outcome::succeeded));
  CHECK(p.answer({{"pay", parsed(R"({"sum": 1, "to": "a"})")}, p.project.root}) == "BLOCK");
}

TEST_CASE("a contract is in force until it is ended, even with its file gone", "[guard/store]") {
  const GuardedProject p;
  REQUIRE(os::remove_file(p.project.file("intent.json")));
  CHECK(app::has_contract(p.project));
  CHECK_FALSE(app::CallGuard::open(p.shell("ls")));
  REQUIRE(must(app::Journal::write(os::Memory(p.project))).record(guard::entry::ended()));
  CHECK_FALSE(app::has_contract(p.project));
}

TEST_CASE("checkpoints stay at their interval, and replay needs each", "[guard/store]") {
  const GuardedProject p;
  app::Journal journal = must(app::Journal::write(os::Memory(p.project)));
  os::sqlite::Transaction transaction = must(journal.begin());
  for (std::int64_t i = 0; i < app::checkpoint_interval; ++i)
    must(journal.append({guard::EventKind::ran, json::Object{}}));
  REQUIRE(transaction.commit());
  CHECK(must(journal.replay()).checkpoints == 2);
  REQUIRE(must(os::sqlite::Database::open(app::Journal::path_in(os::Memory(p.project)),
                                          os::sqlite::Access::read_write))
              .execute("DELETE FROM checkpoints WHERE seq = 1000"));
  CHECK(must(journal.replay()).problem == "checkpoint 1000 is missing");
}

}  // namespace babelci::test
