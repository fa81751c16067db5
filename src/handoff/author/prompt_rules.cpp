#include "handoff/author/prompt_rules.hpp"

#include <map>

#include "core/base/try.hpp"
#include "core/json/reader.hpp"
#include "handoff/author/owner.hpp"

namespace babelci::author {
namespace {

/// The second is release 0.3.0's, which listed only the rules that no handoff had taken.
constexpr std::string_view rule_list_schemas[] = {"babel-prompt-rules/1", "babel-waiting/1"};
constexpr std::string_view binding_names[] = {"MUST", "SHOULD"};

}  // namespace

bool has_ended(const PromptRule& rule, const Expectation* expectation) {
  return expectation != nullptr && !rule.id.empty() &&
         times_retired(*expectation, {ItemKind::constraint, rule.id}) > rule.retirements;
}

std::vector<PromptRule> lacking(const std::vector<PromptRule>& rules, const Handoff* handoff,
                                const Expectation* expectation) {
  std::map<std::string_view, bool> is_must;
  if (handoff != nullptr && !rules.empty()) {
    for (const Constraint& one : handoff->retained_constraints)
      is_must[one.statement] |= one.binding == Binding::must;
  }
  std::vector<PromptRule> missing;
  for (const PromptRule& rule : rules) {
    const auto found = is_must.find(rule.text);
    const bool is_there =
        found != is_must.end() && (found->second || rule.binding == Binding::should);
    if (!is_there && !has_ended(rule, expectation)) missing.push_back(rule);
  }
  return missing;
}

Edit adopt(Draft& draft, const PromptRule& rule) {
  Edit edit = add_constraint(draft, {rule.text}, rule.binding);
  if (rule.binding == Binding::must && !edit.refusal) {
    edit.refusal = pin(draft, {{ItemKind::constraint, edit.id}}).front().refusal;
    edit.note = "pinned";
  }
  return edit;
}

Result<std::vector<PromptRule>> read_prompt_rules(const json::Value& document) {
  Status status;
  const json::Node root(document, status);
  root["schema"].choice(rule_list_schemas);
  std::vector<PromptRule> rules;
  for (const json::Node& item : root["constraints"].items()) {
    rules.push_back({item["binding"].choice(binding_names) == 0 ? Binding::must : Binding::should,
                     item["statement"].text(), item["id"].optional_text().value_or(""),
                     item["branch"].optional_text().value_or(""),
                     static_cast<std::size_t>(
                         item["retirements"].optional_integer(0, 1'000'000'000).value_or(0))});
  }
  TRY(status);
  return rules;
}

json::Value to_json(const std::vector<PromptRule>& rules) {
  json::Array items;
  for (const PromptRule& rule : rules) {
    json::Object item{{"binding", name_of(rule.binding)},
                      {"statement", rule.text},
                      {"retirements", rule.retirements}};
    if (!rule.id.empty()) item.append("id", rule.id);
    if (!rule.branch.empty()) item.append("branch", rule.branch);
    items.emplace_back(std::move(item));
  }
  return json::Object{{"schema", rule_list_schemas[0]}, {"constraints", std::move(items)}};
}

}  // namespace babelci::author
