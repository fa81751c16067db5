#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "handoff/author/brief.hpp"
#include "handoff/author/checkpoints.hpp"
#include "handoff/author/merge.hpp"
#include "handoff/author/owner.hpp"
#include "handoff/model/items.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

using namespace babelci;
using author::Draft;

namespace {

Draft lab_draft() { return {test::full_handoff(), test::lab_expectation(), {}}; }

struct Branches {
  Draft base = lab_draft();
  Draft ours = base;
  Draft theirs = base;

  author::Merged merge(std::optional<author::Side> preferred = {}) const {
    return author::merge_handoffs(to_json(base.handoff), to_json(ours.handoff),
                                  to_json(theirs.handoff), preferred);
  }

  Handoff merged(std::optional<author::Side> preferred = {}) const {
    return test::must(parse_handoff(json::compact(merge(preferred).document), Stage::draft));
  }
};

}  // namespace

TEST_CASE("checkpoints count on", "[handoff/author]") {
  CHECK(author::next_checkpoint("cp-9") == "cp-10");
  CHECK(author::next_checkpoint("cp-4412-02") == "cp-4412-03");
  CHECK(author::next_checkpoint("alpha") == "alpha-2");
  CHECK(author::next_checkpoint(std::string(30, '9')) == std::string(30, '9') + "-2");
  CHECK(author::counts_on("alpha", "alpha-3"));
  CHECK_FALSE(author::counts_on("cp-10", "cp-9"));
  CHECK_FALSE(author::counts_on("a-1", "b-2"));
}

TEST_CASE("a retired id is not derived again", "[handoff/author]") {
  Draft draft = lab_draft();
  const std::string first = add_constraint(draft, {"Ask first."}, Binding::must).id;
  retire(draft, {ItemKind::constraint, first}, "over", {});
  draft.expectation = test::must(read_expectation(draft.expectation_document));
  CHECK(add_constraint(draft, {"Ask first."}, Binding::must).id != first);
  CHECK(add_constraint(draft, {"Other.", first}, Binding::must).refusal);
}

TEST_CASE("a new value does not inherit the old value's source, and stays required",
          "[handoff/author]") {
  Draft draft = lab_draft();
  CHECK(add_fact(draft, {"engine", "meilisearch"}).action == "unchanged");
  CHECK(add_fact(draft, {"engine", "solr"}).action == "updated");
  const Object& fact = *find_id(draft.handoff.objects, "search.engine");
  CHECK(fact.provenance == "stated by planner");
  CHECK(fact.required == true);
  const author::Finished finished = test::must(author::finish(lab_draft(), draft));
  CHECK(verify(finished.handoff).passed());
  CHECK((finished.handoff.authorities.empty() && !finished.handoff.external_receipt));
  CHECK(finished.notes.size() == 3);
}

TEST_CASE("a removed fact takes its alias along, and a restored one brings its chain back",
          "[handoff/author]") {
  Draft draft = lab_draft();
  author::remove_item(draft.handoff, {ItemKind::fact, "search.engine"});
  author::remove_item(draft.handoff, {ItemKind::fact, "catalog.records"});
  CHECK(draft.handoff.aliases.empty());
  CHECK(draft.handoff.provenance.edges.size() == 2);
  CHECK(test::must(restore_from(draft, test::full_handoff(), {})).size() == 2);
  CHECK(verify(test::must(author::finish(lab_draft(), draft)).handoff, {&draft.expectation})
            .passed());
}

TEST_CASE("a brief keeps its budget, and never cuts a MUST silently", "[handoff/author]") {
  const Handoff handoff = test::full_handoff();
  const std::size_t whole = utf8::length(author::brief({&handoff}, {}).markdown);
  for (std::size_t budget = 1; budget <= whole; budget += 3) {
    INFO("budget " << budget);
    const author::Brief brief = author::brief({&handoff}, budget);
    if (budget >= 100) CHECK(utf8::length(brief.markdown) <= budget);
    CHECK(test::contains(brief.markdown, "omitted") == (budget < whole));
    const bool has_musts =
        test::contains(brief.markdown, handoff.retained_constraints[0].statement) &&
        test::contains(brief.markdown, handoff.retained_constraints[1].statement);
    CHECK(has_musts != test::contains(brief.markdown, "INCOMPLETE"));
  }
}

TEST_CASE("a brief that overflows keeps the summary and the newest decisions", "[handoff/author]") {
  author::Draft draft = author::start({"t"}, "agent");
  for (int n = 1; n <= 50; ++n) {
    add_decision(draft, {text::format("Choice {} {}", n, std::string(80, 'x'))}, {}, {});
    add_constraint(draft, {text::format("Wish {} {}", n, std::string(80, 'x'))}, Binding::should);
  }
  std::string summary = "Halfway.";
  while (summary.size() < 5000) summary += " More.";
  draft.handoff.summary = Summary{summary};
  const std::string brief = author::brief({&draft.handoff}, 2000).markdown;
  CHECK(utf8::length(brief) <= 2000);
  CHECK(test::contains(brief, "- Halfway. More."));
  CHECK(brief.find("Choice 46 ") < brief.find("Choice 50 "));
  CHECK(test::contains(brief, "Choice 50 "));
  CHECK(test::contains(brief, "Wish 1 "));
  CHECK_FALSE(test::contains(brief, "Choice 1 "));
}

TEST_CASE("a merge takes both sides' work and the later checkpoint", "[handoff/author]") {
  Branches git;
  add_constraint(git.ours, {"Same words.", {}, "a.md:1"}, Binding::must);
  add_constraint(git.theirs, {"Same words.", {}, "b.md:9"}, Binding::must);
  author::remove_item(git.ours.handoff, {ItemKind::fact, "tests.baseline"});
  add_fact(git.theirs, {"lint", true, "ci/main"});
  git.ours.handoff.checkpoint = {"cp-2", "", "cp-1"};
  git.theirs.handoff.checkpoint = {"cp-3", "", "cp-2"};
  git.ours.handoff.summary->text = "Ours.";
  git.theirs.handoff.summary->text = "Theirs.";
  REQUIRE(git.merge().conflicts.empty());
  const Handoff merged = test::must(author::finish(git.base, {git.merged(), {}, {}})).handoff;
  CHECK(verify(merged).passed());
  CHECK(merged.retained_constraints.size() == 4);
  CHECK(find_id(merged.objects, "tests.baseline") == nullptr);
  CHECK(find_id(merged.objects, "lint") != nullptr);
  CHECK(merged.checkpoint.checkpoint_id == "cp-3");
  CHECK(merged.summary->text == "Ours.\n\nTheirs.");
}

TEST_CASE("a true conflict is named, and a preferred side wins only that", "[handoff/author]") {
  Branches git;
  add_fact(git.ours, {"index.name", "a"});
  add_fact(git.theirs, {"index.name", "b"});
  add_decision(git.ours, {"By day."}, {}, "D1");
  add_decision(git.theirs, {"On Sundays."}, {}, "D1");
  author::remove_item(git.ours.handoff, {ItemKind::constraint, "C3"});
  add_constraint(git.theirs, {"Reuse the existing query parser."}, Binding::must);
  add_question(git.ours, {"Only ours?"}, false);
  CHECK(text::join(git.merge().conflicts, " ") ==
        "objects[index.name] retained_constraints[C3] decisions[D1]");
  const Handoff merged = git.merged(author::Side::theirs);
  CHECK(find_id(merged.objects, "index.name")->value.bytes == "\"b\"");
  const Decision* const loser = author::successor_of(merged, "D1");
  CHECK(loser->choice == "By day.");
  CHECK(author::successor_of(merged, loser->decision_id)->choice == "On Sundays.");
  CHECK(merged.unresolved.size() == 2);
}
