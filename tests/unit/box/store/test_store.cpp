#include "box/commands/overview.hpp"
#include "box/store/runs.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "unit/box/blame/calls.hpp"

using namespace babelci;
using test::call;
using test::checked;
using test::contains;
using test::must;

namespace {

constexpr std::int64_t day = 86'400;

std::vector<box::KeptRun> shown(app::RunStore& store, std::string_view tier, std::size_t room) {
  box::Overview overview(room);
  must(store.survey(tier, overview));
  std::vector<box::KeptRun> runs;
  for (const box::KeptRun* const kept : overview.chosen()) runs.push_back(*kept);
  return runs;
}

struct Scratch {
  os::ScratchFolder folder = must(os::ScratchFolder::create());
  std::string path = folder.path() + "/runs.db";
  app::RunStore store = must(app::RunStore::open(path));

  app::KeepSummary keep(std::string_view tier, std::uint64_t trace,
                        const std::vector<trace::Span>& spans,
                        std::set<std::string> subjects = {}) {
    return must(
        store.keep({{{0, trace}, checked(spans), std::move(subjects)}}, box::tier_named(tier), 0));
  }
  std::size_t runs() { return shown(store, "", 100).size(); }
  bool holds(std::string_view bytes) const { return contains(must(os::read_file(path)), bytes); }
};

}  // namespace

TEST_CASE("prod keeps the values of breaks, and of 1 in 100 other calls", "[box/store]") {
  Scratch scratch;
  std::vector<trace::Span> spans{call(1, 0, "top", "the sender's"), call(2, 1, "mid", "7")};
  for (trace::SpanId id = 3; id < 253; ++id) {
    spans.push_back(call(id, 1, "leaf", "value-" + std::to_string(id - 2) + "!", "1"));
  }
  const app::KeepSummary kept = scratch.keep("prod", 1, spans);
  CHECK(kept.new_calls == 252);
  CHECK(kept.with_values == 4);
  CHECK(scratch.holds("the sender's"));
  CHECK(scratch.holds("value-100!"));
  CHECK_FALSE(scratch.holds("value-101!"));
  CHECK(scratch.keep("preprod", 1, spans).with_values == 252);
}

TEST_CASE("a run that arrives in parts, or twice, is one run", "[box/store]") {
  Scratch scratch;
  scratch.keep("dev", 1, {call(3, 2, "mid", "7")});
  CHECK(shown(scratch.store, "", 1).at(0).run.outcome == box::RunVerdict::outside);
  const std::vector<trace::Span> rest{call(1, 0, "top"), call(2, 1, "http")};
  CHECK(scratch.keep("dev", 1, rest).new_calls == 1);
  CHECK(scratch.keep("dev", 1, rest).new_calls == 0);
  REQUIRE(scratch.runs() == 1);
  CHECK(shown(scratch.store, "", 1).at(0).run.blamed_call()->span.box == "top");
  CHECK(must(scratch.store.counts("")).at("top").calls == 1);
}

TEST_CASE("runs expire by tier, and their counts stay", "[box/store]") {
  Scratch scratch;
  for (const box::Tier& tier : box::tiers) {
    scratch.keep(tier.name, 1, {call(1, 0, "mid", "in " + std::string(tier.name), "-1")});
  }
  CHECK(must(scratch.store.expire(14 * day - 1)) == 0);
  CHECK(must(scratch.store.expire(14 * day)) == 1);
  CHECK_FALSE(scratch.holds("in preprod"));
  CHECK(must(scratch.store.expire(30 * day - 1)) == 0);
  CHECK(must(scratch.store.expire(9999 * day)) == 1);
  CHECK(shown(scratch.store, "", 9).at(0).tier == "dev");
  CHECK(must(scratch.store.counts("")).at("mid").breaks == 3);
}

TEST_CASE("a forgotten person's values leave the file, and cannot come back", "[box/store]") {
  Scratch scratch;
  const std::vector<trace::Span> hers{
      call(1, 0, "mid", std::string(9000, 'x') + "her diary", "-1")};
  scratch.keep("dev", 1, hers, {"person-1"});
  scratch.keep("prod", 1, hers);
  scratch.keep("dev", 2, {call(1, 0, "mid", "his list", "1")}, {"person-2"});
  REQUIRE(scratch.holds("her diary"));
  CHECK_FALSE(scratch.holds("person-1"));

  CHECK(must(scratch.store.forget("person-1")) == 2);
  CHECK(scratch.keep("dev", 1, hers).forgotten_runs == 1);
  CHECK_FALSE(scratch.holds("her diary"));
  CHECK_FALSE(scratch.holds("xxxxxxxx"));
  CHECK(scratch.holds("his list"));
  CHECK(scratch.runs() == 1);
}

TEST_CASE("an old failure is not crowded out by newer runs", "[box/store]") {
  Scratch scratch;
  for (trace::SpanId id = 1; id <= 5; ++id)
    scratch.keep("dev", id, {call(id, 0, "top", "", id == 1 ? "!" : "")});
  const std::vector<box::KeptRun> runs = shown(scratch.store, "dev", 2);
  REQUIRE(runs.size() == 2);
  CHECK(runs[0].run.trace[1] == 5);
  CHECK(runs[1].run.trace[1] == 1);
}

TEST_CASE("a kept run is judged as it was, and has the contracts that judged it", "[box/store]") {
  Scratch scratch;
  trace::Span failed = test::as_tool(call(2, 1, "mid", "a", "!"), "x");
  failed.stack = "at x";
  scratch.keep("prod", 1,
               {call(1, 0, "top"), failed, test::as_tool(call(3, 1, "mid", "a", "1"), "y"),
                test::failing_with(call(4, 1, "leaf"), "GraphInterrupt")});
  const box::Run run = shown(scratch.store, "", 1).at(0).run;
  CHECK(run.blamed_call()->span.title() == "mid (x)");
  CHECK(run.blamed_call()->span.stack == "at x");
  CHECK(*run.calls[2].span.out.contract == R"({"minimum":0})");
  CHECK(run.calls[2].span.out.absence == box::Absence::not_kept);
  CHECK(run.calls[3].span.excuse == box::Excuse::pause);
}

TEST_CASE("a store of each version still opens", "[box/store]") {
  const int version = GENERATE(1, 2);
  const auto folder = must(os::ScratchFolder::create());
  const std::string path = folder.path() + "/runs.db";
  const std::string dump = must(os::read_file(
      test::source_path("tests/unit/box/store/runs-v" + std::to_string(version) + ".sql")));
  must(must(os::sqlite::Database::open(path, os::sqlite::Access::create)).execute(dump.c_str()));
  app::RunStore store = must(app::RunStore::open(path));
  const box::Run run = shown(store, "dev", 9).at(0).run;
  CHECK(run.blamed_call()->span.box == "voucher");
  CHECK(describe(run, *run.blamed_break()) == "out/due is -900, but must be at least 0");
  CHECK(must(store.counts("dev")).at("catalogue").calls == 2);
  CHECK(must(store.forget("reader-7")) == 1);
}

TEST_CASE("the status tells of the map and the runs that have not expired", "[box/store]") {
  const auto folder = must(os::ScratchFolder::create());
  const os::Project project{folder.path(), folder.path()};
  CHECK(app::box_overview(project).fields.is_null());

  app::RunStore store = must(app::RunStore::open(must(project.state_folder()) + "/runs.db"));
  must(os::write_atomically(project.file("boxes.json"),
                            R"({"babel_boxes": "0.1", "boxes": [{"id": "top"}]})"));
  const app::IncomingRun run{{0, 1}, checked({call(1, 0, "top", "", "!")})};
  must(store.keep({run}, box::tier_named("prod"), os::now_seconds()));
  must(store.keep({run}, box::tier_named("preprod"), 0));
  const app::BoxOverview overview = app::box_overview(project);
  CHECK(overview.lines == std::vector<std::string>{"1 box in 0 scenarios, 1 with an empty contract",
                                                   "kept: 1 run in prod (1 failed)"});
  CHECK(json::compact(overview.fields) == R"({"boxes":1,"scenarios":0,"empty_contracts":1,"kept":)"
                                          R"([{"tier":"prod","runs":1,"failed_runs":1}]})");
}
