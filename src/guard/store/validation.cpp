#include "guard/store/validation.hpp"

#include <algorithm>

#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "guard/rules/matching.hpp"
#include "guard/store/constraints.hpp"
#include "guard/store/disk.hpp"

namespace babelci::app {
namespace {

Status check_links(const os::Project& project, const guard::Contract& contract) {
  const std::vector<guard::Rule>& rules = contract.rules;
  const auto is_linked = [](const guard::Rule& rule) { return !rule.constraint.empty(); };
  if (std::none_of(rules.begin(), rules.end(), is_linked)) return {};
  const auto constraints = TRY(handoff_constraints(project));
  for (std::size_t i = 0; constraints && i < rules.size(); ++i) {
    if (!is_linked(rules[i]) || guard::find_id(*constraints, rules[i].constraint)) continue;
    return Error{
        text::format("the handoff has no constraint \"{}\"", text::excerpt(rules[i].constraint)),
        text::format(
            "Add it with `babelci add must`, or take the link out of the rule. If it was retired, "
            "end the rule with `babelci retire {} --reason TEXT`.",
            text::shell_word(text::excerpt(rules[i].constraint))),
        text::format("$.rules[{}].constraint", i)};
  }
  return {};
}

}  // namespace

Result<guard::Contract> validate_contract(const os::Project& project, const Source& source) {
  guard::Contract contract = TRY(source.parse_as(guard::read_contract));
  const RealDisk disk;
  const shell::Surroundings from_root{project.root, project.root,
                                      os::environment("HOME").value_or(""), disk};
  TRY(source.place(guard::check_examples(contract, from_root)));
  TRY(source.place(check_links(project, contract)));
  return contract;
}

}  // namespace babelci::app
