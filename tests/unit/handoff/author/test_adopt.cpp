#include "core/text/text.hpp"
#include "handoff/author/adopt.hpp"
#include "handoff/author/brief.hpp"
#include "handoff/author/owner.hpp"
#include "support/catch.hpp"

using namespace babelci;

namespace {

struct Imports {
  /// Gives the remarks.
  std::string take(std::string_view markdown, std::string file = "N.md") {
    author::Note note{std::move(file), author::propose(markdown), {}};
    for (std::size_t i = 0; i < note.statements.size(); ++i) note.chosen.push_back(i);
    const author::Draft before = draft;
    const author::Adoption adoption = adopt(draft, note, committed);
    const author::Finished finished = test::must(author::finish(before, draft));
    REQUIRE_FALSE(finished.refusal);
    draft.handoff = finished.handoff;
    return text::join(adoption.notes, "\n");
  }

  void commit() {
    for (const Constraint& one : draft.handoff.retained_constraints)
      committed.insert(one.constraint_id);
    for (const Decision& one : draft.handoff.decisions) committed.insert(one.decision_id);
  }

  /// The brief's items, without their ids.
  std::string items() const {
    std::vector<std::string> words;
    const std::string brief = author::brief({&draft.handoff}, {}).markdown;
    for (const std::string_view line : text::split(brief, '\n')) {
      if (line.starts_with("- [")) words.emplace_back(line.substr(line.find("] ") + 2));
    }
    return text::join(words, " / ");
  }

  author::Draft draft = author::start({"t"}, "agent");
  std::set<std::string> committed;
};

}  // namespace

TEST_CASE("a reworded line replaces its earlier import", "[handoff/author]") {
  Imports project;
  project.take(
      "- Never push on Fridays.\n- Prefer tabs.\n## Decisions\n- gRPC\n## Questions\n- Who?\n");
  const std::string remarks = project.take(
      "- Prefer spaces.\n- Never push on Mondays.\n## Decisions\n- REST\n## Questions\n- When?\n");
  CHECK(test::contains(remarks, "N.md:2 replaces MUST C-"));
  CHECK(project.items() == "Never push on Mondays. / REST / Prefer tabs. / Prefer spaces. / When?");
}

TEST_CASE("a committed MUST stays, and a committed decision is superseded", "[handoff/author]") {
  Imports project;
  project.take("- Never push on Fridays.\n## Decisions\n- gRPC\n");
  project.commit();
  const std::string remarks = project.take("- Never push on Mondays.\n## Decisions\n- REST\n");
  CHECK(test::contains(remarks, "stays until the owner runs `babelci retire C-"));
  CHECK(project.items() == "Never push on Fridays. / Never push on Mondays. / REST");
  CHECK(project.draft.handoff.decisions.at(1).supersedes ==
        project.draft.handoff.decisions.at(0).decision_id);
}

TEST_CASE("steps follow the note, and rules and dead ends outlast it", "[handoff/author]") {
  Imports project;
  project.take("## Next\n- Parse\n- Export\n## Dead ends\n- Threads\n## Rules\n- Cents only.\n");
  project.take("## Next\n- Sign\n", "OTHER.md");
  CHECK(
      test::contains(project.take("## Next\n\n\n- Validate\n- Export\n"), "Dropped next step N-"));
  CHECK(project.items() == "Cents only. / Validate / Sign / Export / Threads");
}

TEST_CASE("two piped notes are not versions of each other", "[handoff/author]") {
  Imports project;
  project.take("- Never push on Fridays.\n", std::string(author::piped_note));
  project.take("- Never push on Mondays.\n", std::string(author::piped_note));
  CHECK(project.items() == "Never push on Fridays. / Never push on Mondays.");
}
