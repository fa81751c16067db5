#include "guard/rules/contract.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
#include "core/text/text.hpp"
#include "guard/rules/packs.hpp"
#include "guard/rules/read_rule.hpp"

namespace babelci::guard {
namespace {

using json::Node;

constexpr std::string_view defaults[] = {"allow", "block"};
constexpr std::size_t most_entries = 10'000;

std::vector<Node> entries(const Node& list) {
  if (list.value().items().size() <= most_entries) return list.items();
  list.fail("has more than 10,000 entries", "Use globs to cover several cases with one entry.");
  return {};
}

std::vector<const Pack*> read_packs(const Node& list) {
  std::vector<const Pack*> chosen;
  for (const Node& item : entries(list)) {
    const Pack* const pack = find_pack(item.text());
    if (pack == nullptr) {
      item.fail(text::format("there is no pack \"{}\"", text::excerpt(item.text())),
                json::suggestion(item.text(), pack_names()));
    } else if (std::find(chosen.begin(), chosen.end(), pack) == chosen.end()) {
      chosen.push_back(pack);
    }
  }
  return chosen;
}

Override read_override(const Node& node, Ids& ids) {
  node.keys({"id", "off", "except", "reason"});
  node["reason"].optional_text();
  Override change{new_id(node["id"], ids), node["off"].flag(), read_exceptions(node["except"])};
  if (!is_pack_rule(change.id)) {
    const std::vector<std::string> known = pack_rule_ids();
    node["id"].fail(
        text::format("no pack has a rule \"{}\"", text::excerpt(change.id)),
        json::suggestion(change.id, std::vector<std::string_view>(known.begin(), known.end())));
  }
  return change;
}

void read_keys_of_0_2(const Node& root, Contract& contract) {
  for (const char* const key : {"packs", "overrides", "wrappers"}) {
    if (!root.value()[key].is_null()) demand_0_2(root[key], contract.version);
  }
  contract.packs = read_packs(root["packs"]);
  Ids overridden;
  for (const Node& node : entries(root["overrides"])) {
    contract.overrides.push_back(read_override(node, overridden));
  }
  for (const Node& node : entries(root["wrappers"])) {
    contract.wrappers.push_back(read_words(node));
    if (!node.present()) node.fail("must be a list of words", R"(Write it as ["rtk"].)");
  }
}

Evidence read_evidence(const Node& node, Ids& ids) {
  node.keys({"id", "run", "max_age_s", "watch"});
  Evidence evidence{new_id(node["id"], ids), read_words(node["run"]),
                    node["max_age_s"].optional_integer(0, 1'000'000'000),
                    read_globs(node["watch"])};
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
  root.keys({"babel_intent", "objective", "default", "rules", "evidence", "assumptions",
             "acceptance", "packs", "overrides", "wrappers"});
  Contract contract;
  contract.version = version == version_names[0] ? Version::v0_1 : Version::v0_2;
  contract.objective = root["objective"].optional_text().value_or("");
  contract.blocks_by_default = root["default"].present() && root["default"].choice(defaults) == 1;
  read_keys_of_0_2(root, contract);
  RuleContext context{contract.version};
  for (const Node& node : entries(root["evidence"])) {
    contract.evidence.push_back(read_evidence(node, context.evidence));
  }
  for (const Node& node : entries(root["assumptions"])) {
    node.keys({"id", "statement", "watch"});
    contract.assumptions.push_back({new_id(node["id"], context.assumptions),
                                    node["statement"].text(), read_globs(node["watch"])});
  }
  Ids criteria;
  for (const Node& node : entries(root["acceptance"])) {
    TRY(status);
    node.keys({"id", "statement", "evidence"});
    contract.acceptance.push_back(
        {new_id(node["id"], criteria), node["statement"].text(),
         read_references(node["evidence"], context.evidence, "evidence")});
  }
  Ids rules;
  for (const Node& node : entries(root["rules"])) {
    TRY(status);
    if (contract.version != Version::v0_1 && is_pack_rule(node.value()["id"].text())) {
      node["id"].fail("this is the id of a pack's rule",
                      R"(Rename it, or change the pack's rule under "overrides".)");
    }
    contract.rules.push_back(read_rule(node, rules, context));
  }
  TRY(status);
  contract.digest = crypto::sha256(json::canonical(value)).text();
  return contract;
}

}  // namespace babelci::guard
