#include "guard/rules/contract.hpp"

#include <algorithm>
#include <set>

#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
#include "core/json/path.hpp"
#include "core/json/reader.hpp"
#include "core/text/text.hpp"

namespace babelci::guard {
namespace {

using json::Node;
using Ids = std::set<std::string, std::less<>>;

constexpr std::string_view effects[] = {"allow", "block"};
constexpr std::size_t most_entries = 10'000;

std::vector<Node> entries(const Node& list) {
  if (list.value().items().size() <= most_entries) return list.items();
  list.fail("has more than 10,000 entries", "Use globs to cover several cases with one entry.");
  return {};
}

std::string new_id(const Node& node, Ids& ids) {
  std::string id = node.text();
  if (!ids.insert(id).second) {
    node.fail(text::format("the id \"{}\" is used twice", text::excerpt(id)),
              "Rename one of them.");
  } else if (id.starts_with("builtin:") || id.starts_with('-')) {
    node.fail("an id cannot start with a dash or with \"builtin:\"", "Rename it.");
  }
  return id;
}

std::vector<std::string> references(const Node& list, const Ids& ids, std::string_view section) {
  for (const Node& item : list.items()) {
    if (ids.contains(item.text())) continue;
    const std::vector<std::string_view> known(ids.begin(), ids.end());
    item.fail(
        text::format("\"{}\" is not defined under \"{}\"", text::excerpt(item.text()), section),
        known.empty() ? "Define it there." : json::suggestion(item.text(), known));
    break;
  }
  return list.texts();
}

/// A list that would silently switch its check off if it were empty.
std::vector<std::string> filled(const Node& list) {
  std::vector<std::string> texts = list.texts();
  if (list.present() && texts.empty()) list.fail("must not be empty", "Fill it, or remove it.");
  return texts;
}

/// Path globs, with `{a,b}` written out. Left as it is, it would silently match nothing.
std::vector<std::string> path_globs(const Node& list, std::vector<std::string> globs) {
  constexpr std::size_t most_globs = 1000;
  const std::size_t given = globs.size();
  for (std::size_t i = 0; i < globs.size();) {
    const std::string glob = globs[i];
    const std::size_t close = glob.find('}', std::min(glob.find(','), glob.size()));
    const std::size_t open = close == std::string::npos ? close : glob.rfind('{', close);
    if (open == std::string::npos || glob.size() > shell::longest_path ||
        (open > 0 && glob[open - 1] == '\\')) {
      ++i;
      continue;
    }
    const auto choices =
        text::split(std::string_view(glob).substr(open + 1, close - open - 1), ',');
    if (globs.size() + choices.size() > given + most_globs) {
      list.fail("its braces stand for more than 1,000 globs", "Use wildcards instead.");
      break;
    }
    const auto with = [&](std::string_view choice) {
      return text::format("{}{}{}", glob.substr(0, open), choice, glob.substr(close + 1));
    };
    globs[i] = with(choices.front());
    for (const std::string_view choice : std::span(choices).subspan(1))
      globs.push_back(with(choice));
  }
  return globs;
}

std::vector<std::string> watched(const Node& node) {
  return path_globs(node["watch"], node["watch"].texts());
}

std::vector<std::string> argv(const Node& list) {
  constexpr const char* cure = R"(Give each word by itself, as in ["git", "push"].)";
  if (list.value().string() != nullptr) list.fail("must be a list, but is a string", cure);
  std::vector<std::string> words = filled(list);
  if (!words.empty() && words[0].find(' ') != std::string::npos && !words[0].starts_with('/')) {
    list.fail("the program's name has a space in it", cure);
  }
  return words;
}

std::vector<Action> examples(const Node& list) {
  std::vector<Action> actions;
  for (const Node& item : list.items()) {
    if (item.value().string() != nullptr) {
      actions.push_back(shell_action(item.text()));
    } else if (Result<Action> action = read_action(item.value())) {
      actions.push_back(std::move(*action));
    } else {
      item.fail(action.error().message, action.error().hint);
    }
  }
  return actions;
}

void read_where(const Node& node, Rule& rule) {
  if (!node.present()) return;
  const json::Object* const members = node.value().object();
  if (members == nullptr || members->empty()) {
    return node.fail("must map JSON Pointers to globs", R"(Write it as {"/to": "*@example.com"}.)");
  }
  for (const json::Member& member : *members) {
    if (!json::is_pointer(member.key)) {
      node[member.key].fail("is not a JSON Pointer", "Start it with a slash, as in \"/to\".");
    }
    rule.where.emplace_back(member.key, node[member.key].text());
  }
}

void check_sense(const Node& node, const Rule& rule) {
  if (!rule.any_arg.empty() && rule.command.empty()) {
    node["any_arg"].fail("needs a \"command\"", R"(Add one. ["*"] stands for any program.)");
  } else if (rule.tool.empty() && rule.command.empty() && rule.writes.empty() &&
             rule.where.empty()) {
    node.fail("the rule says nothing about what it matches",
              R"(Give it "command", "writes", "tool" or "where".)");
  } else if (rule.blocks && rule.has_conditions()) {
    node["effect"].fail("a blocking rule takes no conditions",
                        "Make it \"allow\": the action then waits for its conditions.");
  } else if (!rule.probe.empty() && !rule.once) {
    node["probe"].fail("only a \"once\" rule has outcomes to probe", "Add \"once\": true.");
  }
}

Rule read_rule(const Node& node, Ids& ids, const Ids& evidence, const Ids& assumptions) {
  node.keys({"id", "effect", "constraint", "reason", "tool", "where", "command", "any_arg",
             "writes", "needs_evidence", "needs_approval", "once", "assumes", "probe", "examples"});
  Rule rule{new_id(node["id"], ids), node["effect"].choice(effects) == 1};
  if (node.value().object() == nullptr) return rule;
  // Only the keys that are there are visited: a hook reads every rule at every step.
  for (const json::Member& member : *node.value().object()) {
    const std::string& key = member.key;
    if (key == "id" || key == "effect" || member.value.is_null()) continue;
    const Node field = node[key];
    if (key == "command") rule.command = argv(field);
    if (key == "any_arg") rule.any_arg = filled(field);
    if (key == "writes") rule.writes = path_globs(field, filled(field));
    if (key == "tool") rule.tool = field.text();
    if (key == "where") read_where(field, rule);
    if (key == "needs_evidence") rule.needs_evidence = references(field, evidence, "evidence");
    if (key == "assumes") rule.assumes = references(field, assumptions, "assumptions");
    if (key == "needs_approval") rule.needs_approval = field.flag();
    if (key == "once") rule.once = field.flag();
    if (key == "probe") rule.probe = argv(field);
    if (key == "constraint") rule.constraint = field.text();
    if (key == "reason") rule.reason = field.text();
    if (key == "examples") {
      rule.should_match = examples(field.keys({"match", "pass"})["match"]);
      rule.should_pass = examples(field["pass"]);
    }
  }
  check_sense(node, rule);
  return rule;
}

Evidence read_evidence(const Node& node, Ids& ids) {
  node.keys({"id", "run", "max_age_s", "watch"});
  Evidence evidence{new_id(node["id"], ids), argv(node["run"]),
                    node["max_age_s"].optional_integer(0, 1'000'000'000), watched(node)};
  if (evidence.run.empty()) {
    node["run"].fail("evidence needs a command", R"(Add "run": ["make", "test"], or the like.)");
  }
  return evidence;
}

}  // namespace

std::string Evidence::definition() const {
  return crypto::sha256(json::canonical(json::Array{run, watch})).text();
}

Result<Contract> read_contract(const json::Value& value) {
  Status status;
  const Node root(value, status);
  const std::string_view version = value["babel_intent"].text();
  if (value.object() != nullptr && version != version_names[0] && version != version_names[1]) {
    root["babel_intent"].fail(R"(must be "0.2" or "0.1")",
                              "Set it so. A later version needs a later babelci.");
  }
  root.keys(
      {"babel_intent", "objective", "default", "rules", "evidence", "assumptions", "acceptance"});
  Contract contract;
  contract.version = version == version_names[0] ? Version::v0_1 : Version::v0_2;
  contract.objective = root["objective"].optional_text().value_or("");
  contract.blocks_by_default = root["default"].present() && root["default"].choice(effects) == 1;
  Ids evidence;
  for (const Node& node : entries(root["evidence"])) {
    contract.evidence.push_back(read_evidence(node, evidence));
  }
  Ids assumptions;
  for (const Node& node : entries(root["assumptions"])) {
    node.keys({"id", "statement", "watch"});
    contract.assumptions.push_back(
        {new_id(node["id"], assumptions), node["statement"].text(), watched(node)});
  }
  Ids criteria;
  for (const Node& node : entries(root["acceptance"])) {
    TRY(status);
    node.keys({"id", "statement", "evidence"});
    contract.acceptance.push_back({new_id(node["id"], criteria), node["statement"].text(),
                                   references(node["evidence"], evidence, "evidence")});
  }
  Ids rules;
  for (const Node& node : entries(root["rules"])) {
    TRY(status);
    contract.rules.push_back(read_rule(node, rules, evidence, assumptions));
  }
  TRY(status);
  contract.digest = crypto::sha256(json::canonical(value)).text();
  return contract;
}

}  // namespace babelci::guard
