#include "handoff/history/log.hpp"
#include "handoff/model/items.hpp"
#include "support/fake_repository.hpp"

namespace babelci {
namespace {

using history::GateVerdict;

/// A base commit whose handoff has the MUST M.
struct GateTrial {
  GateTrial() {
    add("M");
    git.commit("base");
  }

  void add(const std::string& id) {
    add_constraint(git.draft, {"Keep " + id + ".", id}, Binding::must);
  }
  void lose(const std::string& id) { erase_id(git.draft.handoff.retained_constraints, id); }
  void pin(const std::string& id) { author::pin(git.draft, {{ItemKind::constraint, id}}); }
  void retire(const std::string& id) {
    author::retire(git.draft, {ItemKind::constraint, id}, "Over.", {});
  }

  history::GateFacts between(const std::string& base, const std::string& tip) {
    return {"main", git.snapshot(base), git.snapshot(tip)};
  }

  GateVerdict judge(const history::GateFacts& facts) {
    const history::Requirements required = requirements_of(facts);
    const std::vector<history::Event> events =
        test::must(review_change(facts, required, git)).events;
    found.clear();
    for (const history::Event& event : events) {
      if (event.change.rule->kind == ChangeKind::added) continue;
      found.push_back(std::string(event.change.rule->id) +
                      (event.commit ? " in " + event.commit->id : ""));
    }
    if (!facts.tip.version.handoff) return verdict_of(nullptr, events);
    const Verification verification = verify(*facts.tip.version.handoff, {&required.expectation});
    return verdict_of(&verification, events);
  }

  GateVerdict judge(const std::string& base, const std::string& tip) {
    return judge(between(base, tip));
  }

  test::FakeRepository git;
  std::vector<std::string> found;
};

using Found = std::vector<std::string>;

TEST_CASE_METHOD(GateTrial, "additions pass", "[handoff/history]") {
  add("N");
  git.commit("a");
  CHECK(judge("base", "a") == GateVerdict::pass);
  CHECK(found.empty());
}

TEST_CASE_METHOD(GateTrial, "a loss cannot hide between the two ends", "[handoff/history]") {
  add("N");
  git.commit("a");
  lose("N");
  git.commit("b");
  CHECK(judge("base", "b") == GateVerdict::fail);
  CHECK(found == Found{"must-constraint-removed in b"});

  add("N");
  git.commit("c");
  CHECK(judge("base", "c") == GateVerdict::pass);
  CHECK(found == Found{"loss-restored in b"});
}

TEST_CASE_METHOD(GateTrial, "a retirement is for review, and a vanished pin fails",
                 "[handoff/history]") {
  pin("M");
  git.commit("pinned");
  retire("M");
  git.commit("retired");
  CHECK(judge("pinned", "retired") == GateVerdict::review);
  CHECK(found == Found{"pin-retired", "must-constraint-retired in retired"});

  git.check_out("base");
  git.commit("unpinned", {"pinned"});
  CHECK(judge("pinned", "unpinned") == GateVerdict::fail);
  CHECK(found == Found{"pin-removed"});
}

TEST_CASE_METHOD(GateTrial, "a merge is charged with what it drops", "[handoff/history]") {
  add("A");
  git.commit("a");
  git.check_out("base");
  add("B");
  git.commit("b", {"base"});
  git.commit("merge", {"b", "a"});
  CHECK(judge("base", "merge") == GateVerdict::fail);
  CHECK(found == Found{"must-constraint-removed in merge"});
  const history::Log log = test::must(make_log(git, "merge", "A"));
  CHECK(log.items.at(0).blamed()->event.commit->id == "merge");
}

TEST_CASE_METHOD(GateTrial, "what is deleted or unreadable is never green", "[handoff/history]") {
  git.commit("a");
  history::GateFacts facts = between("base", "a");
  SECTION("the handoff") {
    facts.tip.version = {};
    CHECK(judge(facts) == GateVerdict::fail);
    CHECK(found == Found{"handoff-removed"});
  }
  SECTION("the base's expectation") {
    facts.base->expectation = Error{"not JSON"};
    CHECK(judge(facts) == GateVerdict::review);
    CHECK(found == Found{"base-unreadable"});
  }
  SECTION("a receipt that still applied") {
    facts.base->has_receipt = true;
    CHECK(judge(facts) == GateVerdict::fail);
    CHECK(found == Found{"receipt-removed"});
  }
  SECTION("a policy file") {
    facts.base->policy_files[".babel/intent.json"] = test::parsed(R"({"default": "block"})");
    CHECK(judge(facts) == GateVerdict::review);
    CHECK(found == Found{"policy-loosened"});
  }
}

}  // namespace
}  // namespace babelci
