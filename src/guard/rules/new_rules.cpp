#include "guard/rules/new_rules.hpp"

#include <algorithm>
#include <set>

#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "guard/rules/contract.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::guard {
namespace {

Result<std::vector<std::string>> words_of(const std::string& command) {
  const Error refusal{text::format("--block-command cannot be '{}'", text::excerpt(command)),
                      "Give one program and its first operands, such as 'git push'."};
  const shell::Script script = shell::parse(command);
  const std::vector<shell::Node>& nodes = script.root.children;
  if (!script.error.empty() || nodes.size() != 1 || nodes[0].kind != shell::Node::Kind::simple ||
      !nodes[0].redirects.empty()) {
    return refusal;
  }
  std::vector<std::string> words;
  for (const shell::Word& word : nodes[0].words) {
    std::string& text = words.emplace_back();
    for (const shell::Part& part : word.parts) {
      if (part.kind != shell::Part::Kind::text) return refusal;
      text += part.text;
    }
  }
  if (words[0].find('=') != std::string::npos) return refusal;
  return words;
}

}  // namespace

Result<std::vector<std::string>> add_rules(json::Value& contract, const std::string& constraint,
                                           const Prohibition& prohibition) {
  if (!prohibition.any_arg.empty() && prohibition.commands.empty()) {
    return Error{"--any-arg needs --block-command", "Name the command whose arguments it means."};
  }
  json::Array rules = contract["rules"].items();
  std::set<std::string, std::less<>> taken;
  for (const json::Value& rule : rules) taken.emplace(rule["id"].text());
  std::vector<std::string> ids;
  const auto add = [&](const char* matcher, const std::vector<std::string>& values,
                       const std::vector<std::string>& any_arg) {
    json::Object rule{
        {"id", constraint}, {"constraint", constraint}, {"effect", "block"}, {matcher, values}};
    if (!any_arg.empty()) rule.set("any_arg", any_arg);
    for (const json::Value& other : rules) {
      rule.set("id", other["id"]);
      if (other == rule) return;
    }
    std::string id = constraint;
    for (int n = 2; !taken.insert(id).second; ++n) id = text::format("{}-{}", constraint, n);
    rule.set("id", id);
    rules.emplace_back(std::move(rule));
    ids.push_back(std::move(id));
  };
  for (const std::string& command : prohibition.commands) {
    add("command", TRY(words_of(command)), prohibition.any_arg);
  }
  if (!prohibition.writes.empty()) add("writes", prohibition.writes, {});
  contract.object()->set("rules", std::move(rules));
  if (const Result<Contract> checked = read_contract(contract); !checked) {
    return Error{text::format("the new rule would be faulty at {}: {}", checked.error().where,
                              checked.error().message),
                 checked.error().hint};
  }
  return ids;
}

}  // namespace babelci::guard
