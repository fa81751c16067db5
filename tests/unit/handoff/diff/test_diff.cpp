#include <algorithm>
#include <set>

#include "babelci/diff.hpp"
#include "core/base/glob.hpp"
#include "core/text/text.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

using namespace babelci;

namespace {

/// The rules that fired, sorted and joined by spaces.
std::string rules_of(const Diff& result) {
  std::multiset<std::string_view> ids;
  for (const Change& change : result.changes) ids.insert(change.rule->id);
  return text::join(ids, " ");
}

struct Edit {
  const char* forward;
  const char* backward;
  void (*apply)(Handoff&);
};

Object claim(double score) {
  return {"eta", "claim",
          CanonicalValue::of(json::Object{{"value", 3}, {"basis", "DERIVED"}, {"score", score}}),
          "ci/main"};
}

/// Each edit, with the rules that it gives and those that undoing it gives.
std::vector<Edit> edits() {
  using H = Handoff&;
  return {
      {"task-identity-changed", "task-identity-changed", [](H h) { h.task.task_id = "x"; }},
      {"authority-root-changed", "authority-root-changed",
       [](H h) { h.provenance.authority_root = "x"; }},
      {"checkpoint-advanced", "checkpoint-reparented",
       [](H h) {
         h.checkpoint = {"cp-2", "", "cp-1"};
       }},
      {"constraint-added", "must-constraint-removed",
       [](H h) {
         h.retained_constraints.push_back({"C4", "x"});
       }},
      {"constraint-added", "must-constraint-retired",
       [](H h) {
         h.retained_constraints.push_back({"ended", "x"});
       }},
      {"constraint-added", "should-constraint-removed",
       [](H h) {
         h.retained_constraints.push_back({"C4", "x", Binding::should});
       }},
      {"must-constraint-modified", "should-constraint-modified",
       [](H h) {
         h.retained_constraints[0] = {"C1", "x", Binding::should};
       }},
      {"must-constraint-weakened", "constraint-strengthened",
       [](H h) { h.retained_constraints[0].binding = Binding::should; }},
      {"conflict-introduced", "conflict-resolved",
       [](H h) {
         h.retained_constraints.push_back({"C1", "x"});
       }},
      {"decision-added", "decision-removed",
       [](H h) {
         h.decisions.push_back({"D3", "x"});
       }},
      {"decision-reversed", "decision-reversed", [](H h) { h.decisions[0].choice = "x"; }},
      {"decision-superseded", "decision-reversed",
       [](H h) {
         h.decisions[0] = {"D1", "x", {}, "D1"};
       }},
      // D2 named itself already, which does not excuse a second change.
      {"decision-reversed", "decision-reversed", [](H h) { h.decisions[1].choice = "x"; }},
      {"decision-added decision-superseded", "decision-removed",
       [](H h) {
         h.decisions.push_back({"D3", "x", {}, "D1"});
       }},
      {"decision-added decision-superseded", "decision-added decision-removed",
       [](H h) {
         h.decisions[0] = {"D3", "x", {}, "D1"};
       }},
      {"decision-superseded", "unclassified-change", [](H h) { h.decisions[0].supersedes = "D2"; }},
      {"object-added", "object-removed",
       [](H h) {
         h.objects.push_back({"n", "fact", {"1"}, "ci/main"});
       }},
      {"object-added", "required-object-removed",
       [](H h) {
         h.objects.push_back({"n", "fact", {"1"}, "ci/main", true});
       }},
      {"object-added", "required-object-retired",
       [](H h) {
         h.objects.push_back({"ended", "fact", {"1"}, "ci/main", true});
       }},
      {"object-value-changed", "object-value-changed",
       [](H h) { h.objects[1].value = {"48210.0"}; }},
      {"object-value-changed required-object-weakened", "object-strengthened object-value-changed",
       [](H h) { h.objects[1].value = {"1"}, h.objects[1].required.reset(); }},
      {"conflict-introduced", "conflict-resolved",
       [](H h) {
         h.objects.push_back({"engine", "fact", {"1"}, "ci/main"});
       }},
      {"object-value-changed", "object-value-changed",
       [](H h) {
         h.objects.push_back({"engine", "fact", {"1"}, "ci/main", {}, "engine"});
       }},
      {"claim-hardened", "object-value-changed", [](H h) { h.objects.back() = claim(0.9); }},
      {"unresolved-issue-added", "unresolved-issue-dropped",
       [](H h) {
         h.unresolved.push_back({"U2", "x"});
       }},
      {"unresolved-issue-modified", "unresolved-issue-modified",
       [](H h) { h.unresolved[0].blocking = false; }},
      {"decision-added unresolved-issue-resolved", "decision-removed unresolved-issue-added",
       [](H h) {
         h.unresolved.clear(), h.decisions.push_back({"U1", "x", {}, "U1"});
       }},
      {"artifact-removed", "artifact-added", [](H h) { h.artifacts.clear(); }},
      {"artifact-changed", "artifact-changed", [](H h) { h.artifacts[0].digest.back() ^= 1; }},
      {"provenance-edge-added", "provenance-edge-removed",
       [](H h) {
         h.provenance.edges.push_back({"a", "b"});
       }},
      {"alias-bijection-lost", "unclassified-change",
       [](H h) {
         h.aliases.push_back({"e", "search.engine"});
       }},
      {"summary-rewritten", "summary-rewritten", [](H h) { h.summary.reset(); }},
      {"external-acceptance-lost", "", [](H h) { h.external_receipt->accepted = false; }},
      {"external-acceptance-lost", "", [](H h) { h.external_receipt.reset(); }},
      {"unclassified-change", "unclassified-change",
       [](H h) { h.decisions.push_back(h.decisions[0]); }},
      {"", "", [](H h) { h.objects[0].object_id = "engine"; }},
      {"", "", [](H h) { h.objects[3].required.reset(), h.decisions[0].supersedes = ""; }},
      {"", "", [](H h) { std::reverse(h.objects.begin(), h.objects.end()); }},
  };
}

}  // namespace

TEST_CASE("each edit gives exactly its rules, and every rule is given by one", "[handoff/diff]") {
  Handoff base = test::full_handoff();
  base.objects.push_back(claim(0.5));
  const Expectation owner{.retired_constraints = {{"ended", "why"}},
                          .retired_objects = {{"ended", "why"}}};
  std::string fired = " ";
  for (const Edit& edit : edits()) {
    Handoff edited = base;
    edit.apply(edited);
    CHECK(rules_of(diff(base, edited, &owner)) == edit.forward);
    CHECK(rules_of(diff(edited, base, &owner)) == edit.backward);
    fired += text::format("{} {} ", edit.forward, edit.backward);
  }
  Handoff rejected = base;
  rejected.external_receipt->accepted = false;
  base.external_receipt.reset();
  fired += rules_of(diff(rejected, base)) + " ";
  for (const DiffRule& rule : diff_rules()) {
    INFO(rule.id);
    CHECK(test::contains(fired, text::format(" {} ", rule.id)));
  }
}

TEST_CASE("a change to any one field shows, unless the field is exempt", "[handoff/diff]") {
  constexpr std::string_view exempt[] = {"$.handoff_id",   "$.producer.*",
                                         "$.consumer.*",   "$.checkpoint.state_digest",
                                         "$.authorities*", "$.external_receipt.[!a]*"};
  const Handoff base = test::full_handoff();
  std::size_t fields = 0;
  test::for_each_value(to_json(base), [&](const std::string& path, json::Value& copy,
                                          json::Value& value) {
    if (value.object() != nullptr || value.array() != nullptr || path == "$.babel_handoff") return;
    const std::string_view text = value.text();
    if (value.boolean() != nullptr) {
      value = !*value.boolean();
    } else if (text == "MUST" || text == "SHOULD") {
      value = text == "MUST" ? "SHOULD" : "MUST";
    } else {
      value = "sha256:" + std::string(64, 'f');
    }
    const bool is_exempt = std::any_of(std::begin(exempt), std::end(exempt),
                                       [&](auto glob) { return glob::matches(glob, path); });
    INFO(path);
    CHECK(diff(base, test::must(parse_handoff(json::compact(copy)))).changes.empty() == is_exempt);
    ++fields;
  });
  CHECK(fields > 70);
}

TEST_CASE("a handoff does not differ from a shuffled copy", "[handoff/diff]") {
  std::mt19937 random(3);
  for (int round = 0; round < 40; ++round) {
    const Handoff handoff = test::random_draft(random);
    Handoff shuffled = handoff;
    std::shuffle(shuffled.objects.begin(), shuffled.objects.end(), random);
    std::shuffle(shuffled.decisions.begin(), shuffled.decisions.end(), random);
    const Diff result = diff(handoff, shuffled);
    CHECK(rules_of(result).empty());
    CHECK(result.identical_world());
  }
}
