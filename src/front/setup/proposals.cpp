#include "front/setup/proposals.hpp"

#include <algorithm>

#include "core/command/input.hpp"
#include "core/text/text.hpp"
#include "guard/rules/contract.hpp"

namespace babelci::setup {

Result<std::vector<notes::Change>> proposals_in(const std::string& path,
                                                const json::Value& contract) {
  const app::Source source = TRY(app::load_file(path));
  const guard::Contract draft = TRY(source.parse_as(guard::read_contract));
  const json::Value document = TRY(source.parse());
  const json::Array& present = contract["rules"].items();
  std::vector<notes::Change> changes;
  for (std::size_t i = 0; i < draft.rules.size(); ++i) {
    const guard::Rule& rule = draft.rules[i];
    const json::Value& written = document["rules"].items()[i];
    const auto refusal = [&](const char* message, const char* cure) {
      return source.place(Error{message, cure, text::format("$.rules[{}]", i)});
    };
    const bool restricts = rule.effect == guard::Effect::block ||
                           rule.effect == guard::Effect::warn || rule.needs_approval;
    if (!restricts || rule.once || !rule.needs_evidence.empty() || !rule.assumes.empty())
      return refusal("a proposed rule may only block, warn or ask",
                     "Write any other into the rulebook yourself.");
    if (rule.should_match.empty())
      return refusal("a proposed rule needs an example",
                     R"(Add "examples": {"match": [...], "pass": [...]}.)");
    if (std::find(present.begin(), present.end(), written) != present.end()) continue;
    const auto has_its_id = [&](const json::Value& other) { return other["id"].text() == rule.id; };
    if (rule.id.starts_with(notes::id_prefix) ||
        std::any_of(present.begin(), present.end(), has_its_id))
      return refusal("its id is taken", "Rename it.");
    const guard::Origin origin = rule.source.value_or(guard::Origin{path, 0, rule.reason});
    changes.push_back({notes::Change::Kind::rule, rule.id, written, origin.file,
                       static_cast<std::size_t>(origin.line), origin.text});
  }
  return changes;
}

}  // namespace babelci::setup
