#include <algorithm>

#include "core/text/text.hpp"
#include "guard/rules/matching.hpp"

namespace babelci::guard {
namespace {

/// An example must hold on any branch and in any clone. So one that should match runs on the
/// rule's first branch with every file committed, and one that should pass runs with neither.
class Supposition final : public shell::Workspace {
 public:
  explicit Supposition(const Rule& rule) : rule_(rule) {}

  std::string branch(const std::string& /*folder*/, Branch /*which*/) const override {
    std::string name = rule_.branch.empty() ? "" : rule_.branch[0];
    std::replace(name.begin(), name.end(), '*', 'x');
    return name;
  }
  bool is_committed(const std::string& /*file*/) const override { return rule_.existing; }

 private:
  const Rule& rule_;
};

}  // namespace

Status check_examples(const Contract& contract, const shell::Surroundings& surroundings) {
  for (std::size_t index = 0; index < contract.rules.size(); ++index) {
    const Rule& rule = contract.rules[index];
    for (const bool should_match : {true, false}) {
      const std::vector<Action>& examples = should_match ? rule.should_match : rule.should_pass;
      const Supposition supposition(rule);
      shell::Surroundings supposed = surroundings;
      supposed.workspace = should_match ? &supposition : nullptr;
      for (std::size_t i = 0; i < examples.size(); ++i) {
        Subject subject(examples[i], supposed, contract.wrappers);
        if (subject.hits(rule).empty() != should_match) continue;
        return Error{
            text::format("rule {} {} this example", text::excerpt(rule.id),
                         should_match ? "does not match" : "matches"),
            "Correct the rule or the example.",
            text::format("$.rules[{}].examples.{}[{}]", index, should_match ? "match" : "pass", i)};
      }
    }
  }
  return {};
}

}  // namespace babelci::guard
