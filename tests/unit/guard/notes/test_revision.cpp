#include "core/text/text.hpp"
#include "guard/notes/revision.hpp"
#include "project.hpp"

using namespace babelci;

namespace {

struct SetUp {
  /// Gives the ids of the changes, packs aside. Those in `declined` are not accepted.
  std::string with(const std::string& note, std::string_view declined = "") {
    const test::NotedProject project(note);
    notes::Revision revision = notes::revise(
        contract, project.sentences,
        notes::exemptions_for(project.found.read, project.sentences, project.around), {});
    std::vector<std::string> ids;
    for (notes::Change& change : revision.changes) {
      using enum notes::Change::Kind;
      change.is_accepted = change.id != declined;
      if (change.kind != pack)
        ids.push_back((change.kind == rule || change.kind == exemption ? "+" : "-") + change.id);
    }
    contract = notes::revised(revision);
    test::must(guard::read_contract(contract));
    return text::join(ids, " ");
  }

  json::Array& rules() { return *contract.object()->find("rules")->array(); }

  json::Value contract = json::Object{{"babel_intent", "0.2"}};
};

}  // namespace

TEST_CASE("the contract follows the notes", "[guard/notes]") {
  SetUp project;
  CHECK(project.with("Never run `make a` or `make b`.") == "+note:make-a +note:make-b");
  const json::Value first = project.contract;
  CHECK(project.with("Never run `make a` or `make b`.").empty());
  CHECK(project.contract == first);
  CHECK(project.with("\n\nNever run `make a` or `make b`.").empty());
  CHECK(project.rules().at(0)["source"]["line"] == 3);
  CHECK(project.with("Never run `make a` unless asked.") == "+note:make-a -note:make-b");
  CHECK(project.rules().size() == 1);
  CHECK(project.with("Use `git commit --no-verify`.") == "-note:make-a +git-hooks:no-verify");
  CHECK(project.with("") == "-git-hooks:no-verify");
  CHECK(project.contract["overrides"].is_null());
  CHECK(notes::is_blank(notes::without_setup(project.contract)));
}

TEST_CASE("what the owner declined, ended or edited is left that way", "[guard/notes]") {
  const std::string note = "Never run `make a`, `make b` or `make c`.";
  SetUp project;
  project.with(note, "note:make-a");
  project.rules().at(0).object()->set("effect", "warn");
  project.rules().pop_back();
  project.contract.object()->set("packs", json::Array{"history"});
  const json::Value chosen = project.contract;
  CHECK(project.with(note).empty());
  CHECK(project.contract == chosen);
  CHECK(notes::without_setup(project.contract)["rules"] == chosen["rules"]);

  CHECK(project.with("", "note:make-b") == "-note:make-b");
  CHECK(project.with("").empty());
  CHECK(project.rules().size() == 1);
}

TEST_CASE("an ended rule stays ended when its exceptions would change", "[guard/notes]") {
  const std::string note = "Never use npm or yarn.";
  SetUp project;
  project.with(note, "note:npm");
  CHECK(project.with(note + "\n\nRun `npm run docs` or `yarn docs`.") == "+note:yarn");
  CHECK(project.with(note) == "+note:yarn");
  CHECK(project.rules().size() == 1);
}

TEST_CASE("undoing keeps what was there before", "[guard/notes]") {
  SetUp project;
  project.contract = test::parsed(R"({"babel_intent": "0.2", "packs": ["tests"],
      "rules": [{"id": "note:make-a", "effect": "block", "command": ["dropdb"]}]})");
  const json::Value before = project.contract;
  CHECK(project.with("Never run `make a`.") == "+note:make-a-2");
  CHECK(notes::without_setup(project.contract) == before);
}

TEST_CASE("a sentence may be wrapped or stressed, but not limited", "[guard/notes]") {
  const auto stands = [](const char* note) {
    return notes::Wording(note).says("Never run `make a`.", "note:make-a");
  };
  CHECK(stands("# Notes\n\n* **NEVER** run\n  `make a`"));
  CHECK_FALSE(stands("Never run `make a` on Fridays."));
  CHECK_FALSE(stands("## When offline\nNever run `make a`."));
  CHECK(notes::Wording("Do not\nseed *live* data, ever.").says("Do not seed live data", "own"));
}
