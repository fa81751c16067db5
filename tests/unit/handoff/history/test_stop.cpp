#include "handoff/history/stop.hpp"
#include "support/fake_repository.hpp"

namespace babelci {
namespace {

using history::StopVerdict;

/// A session that began with the MUST M.
struct StopTrial {
  StopTrial() {
    add_constraint(draft, {"Keep M.", "M"}, Binding::must);
    baseline = draft.handoff = test::must(seal(draft.handoff));
  }

  history::Damage damage() {
    draft.expectation = test::must(read_expectation(draft.expectation_document));
    const Result<HandoffReading> current = HandoffReading{draft.handoff, {}};
    return history::damage_at_stop({current, true, {&draft.expectation}, &baseline});
  }

  void reseal() { draft.handoff = test::must(seal(draft.handoff)); }

  author::Draft draft = author::start({"t"}, "agent");
  Handoff baseline;
};

TEST_CASE_METHOD(StopTrial, "a stop finds what was lost since the baseline", "[handoff/history]") {
  CHECK_FALSE(damage().any());
  draft.handoff.retained_constraints.clear();
  CHECK(damage().has_broken_seal);
  reseal();
  const history::Damage found = damage();
  CHECK_FALSE(found.has_broken_seal);
  REQUIRE(found.losses.size() == 1);
  CHECK(found.losses[0].item == Item{ItemKind::constraint, "M"});
}

TEST_CASE_METHOD(StopTrial, "the owner's retirement and new task are no damage",
                 "[handoff/history]") {
  author::retire(draft, {ItemKind::constraint, "M"}, "Over.", {});
  author::start_task(draft, {"another"});
  reseal();
  CHECK_FALSE(damage().any());
  CHECK(history::starts_new_task(baseline, draft.handoff, &draft.expectation));
  CHECK_FALSE(history::starts_new_task(baseline, draft.handoff, nullptr));
}

TEST_CASE("a missing handoff is damage only where there was one", "[handoff/history]") {
  const Result<HandoffReading> missing = Error{"no such file"};
  CHECK(history::damage_at_stop({missing, true}).failures ==
        std::vector<std::string>{"no such file"});
  CHECK_FALSE(history::damage_at_stop({missing, false}).any());
}

TEST_CASE("an agent is never sent back for ever", "[handoff/history]") {
  CHECK(history::stop_verdict(false, false, 0) == StopVerdict::let_go);
  CHECK(history::stop_verdict(true, false, 1) == StopVerdict::send_back);
  CHECK(history::stop_verdict(true, false, 2) == StopVerdict::tell_user);
  CHECK(history::stop_verdict(true, true, 0) == StopVerdict::tell_user);
}

}  // namespace
}  // namespace babelci
