#include "box/blame/map.hpp"

#include <algorithm>
#include <unordered_set>

#include "box/contract/pointer.hpp"
#include "core/base/try.hpp"
#include "core/json/path.hpp"
#include "core/json/reader.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

using json::Node;

constexpr std::string_view kinds[] = {"function", "handler", "table", "client", "agent", "tool"};

Error no_such_box(const std::vector<Box>& boxes, std::string_view id) {
  std::vector<std::string_view> ids;
  ids.reserve(boxes.size());
  for (const Box& box : boxes) ids.push_back(box.id);
  const bool can_suggest = text::nearest(id, ids) || (!ids.empty() && ids.size() <= 12);
  return {text::format("the map has no box \"{}\"", text::excerpt(id)),
          can_suggest ? json::suggestion(id, ids) : "Add it to the map's \"boxes\"."};
}

Status read_contract(const Node& node, Side& side) {
  if (node.present()) side.contract = TRY(Contract::compile(node.value(), node.path()));
  return {};
}

void read_personal(const Node& node, Box& box) {
  const std::string& pointer = box.personal.emplace_back(node.text());
  std::vector<std::string> keys;
  if (json::is_pointer(pointer)) keys = pointer_keys(pointer);
  if (keys.empty() || (keys[0] != "in" && keys[0] != "out")) {
    return node.fail("must be a JSON Pointer that starts with /in or /out",
                     "Write it like \"/in/email\" or \"/out/people/*/name\".");
  }
  Side& side = keys[0] == "in" ? box.in : box.out;
  side.personal.emplace_back(keys.begin() + 1, keys.end());
}

void read_attributes(const Node& node, Box& box) {
  if (!node.present()) return;
  const json::Object* const members = node.value().object();
  if (members == nullptr || members->empty()) {
    return node.fail("must map attributes to globs",
                     R"(Write it like {"gen_ai.agent.name": "planner"}.)");
  }
  for (const json::Member& member : *members)
    box.attributes.emplace_back(member.key, node[member.key].text());
  std::sort(box.attributes.begin(), box.attributes.end());
}

ValueSource read_source(const Node& node) {
  if (!node.present()) return {};
  node.keys({"attribute", "pointer", "json"});
  ValueSource source{node["attribute"].optional_text().value_or(""), {}, node["json"].flag()};
  const std::string pointer = node["pointer"].optional_text().value_or("");
  if (json::is_pointer(pointer)) {
    source.keys = pointer_keys(pointer);
  } else {
    node["pointer"].fail("must be a JSON Pointer", "Write it like \"/kwargs/content\".");
  }
  return source;
}

/// Equal for two boxes that take the same spans.
std::string selector_key(const Box& box) {
  std::vector<std::string> parts{box.span};
  for (const auto& [key, glob] : box.attributes) parts.insert(parts.end(), {key, glob});
  return json::compact(parts);
}

Result<Box> read_box(const Node& node) {
  node.keys({"id", "kind", "owner", "description", "span", "attributes", "values",
             "expected_errors", "files", "personal", "outside", "contract"});
  Box box{node["id"].text()};
  box.kind = kinds[node["kind"].present() ? node["kind"].choice(kinds) : 0];
  // An owner that is left empty is for `box shape` to report.
  const Node owner = node["owner"];
  if (owner.present()) box.owner = owner.value().string() ? owner.value().text() : owner.text();
  box.description = node["description"].optional_text().value_or("");
  read_attributes(node["attributes"], box);
  box.span = node["span"].optional_text().value_or(box.attributes.empty() ? box.id : "");
  box.expected_errors = node["expected_errors"].texts();
  if (const Node values = node["values"]; values.present()) {
    box.in.source = read_source(values.keys({"in", "out"})["in"]);
    box.out.source = read_source(values["out"]);
  }
  box.files = node["files"].texts();
  box.outside = node["outside"].flag();
  box.states_outside = node["outside"].present();
  for (const Node& pointer : node["personal"].items()) read_personal(pointer, box);

  const Node contract = node["contract"];
  box.has_contract = contract.present();
  if (box.has_contract) contract.keys({"in", "out"});
  if (contract.value().object() != nullptr && contract.value().object()->find("$ref") != nullptr) {
    contract["$ref"].fail("a contract cannot be a reference", "Give it \"in\" and \"out\".");
  }
  TRY(read_contract(contract["in"], box.in));
  TRY(read_contract(contract["out"], box.out));
  return box;
}

Result<std::vector<Box>> read_boxes(const Node& list) {
  if (!list.present()) list.fail("must be a list, but is missing or null");
  std::vector<Box> boxes;
  std::unordered_set<std::string> ids;
  std::unordered_set<std::string> spans;
  for (const Node& node : list.items()) {
    const Box& box = boxes.emplace_back(TRY(read_box(node)));
    if (!ids.insert(box.id).second) {
      node["id"].fail("an earlier box has this id", "Rename one of the two.");
    } else if (!spans.insert(selector_key(box)).second) {
      node["span"].fail("an earlier box takes these spans, so this one would never be checked",
                        "Give each box its own \"span\".");
    }
  }
  return boxes;
}

std::vector<Scenario> read_scenarios(const Node& list, const std::vector<Box>& boxes) {
  std::unordered_set<std::string_view> known;
  for (const Box& box : boxes) known.insert(box.id);
  std::vector<Scenario> scenarios;
  std::unordered_set<std::string> ids;
  for (const Node& node : list.items()) {
    node.keys({"id", "goal", "boxes", "run"});
    scenarios.push_back({node["id"].text(), node["goal"].optional_text().value_or(""),
                         node["boxes"].texts(), node["run"].texts()});
    if (!ids.insert(scenarios.back().id).second) {
      node["id"].fail("an earlier scenario has this id", "Rename one of the two.");
    }
    for (const Node& id : node["boxes"].items()) {
      if (known.contains(id.value().text())) continue;
      const Error unknown = no_such_box(boxes, id.value().text());
      id.fail(unknown.message, unknown.hint);
      return scenarios;
    }
  }
  return scenarios;
}

ShapeRules read_shape(const Node& node) {
  if (!node.present()) return {};
  node.keys({"max_file_lines", "file_name", "keep", "ignore"});
  ShapeRules rules{node["max_file_lines"].optional_integer(1, 1'000'000'000), std::nullopt,
                   node["keep"].texts(), node["ignore"].texts()};
  if (const auto source = node["file_name"].optional_text()) {
    const Result<Pattern> pattern = Pattern::compile(*source);
    if (pattern) {
      rules.file_name = *pattern;
    } else {
      node["file_name"].fail(pattern.error().message, pattern.error().hint);
    }
  }
  return rules;
}

}  // namespace

Result<const Box*> Map::find(std::string_view id) const {
  for (const Box& box : boxes) {
    if (box.id == id) return &box;
  }
  return no_such_box(boxes, id);
}

Result<Map> read_map(const json::Value& document) {
  Status status;
  const Node root(document, status);
  if (document["babel_boxes"].text() != map_version) {
    root["babel_boxes"].fail(text::format("must be \"{}\"", map_version),
                             document["babel_boxes"].string() != nullptr
                                 ? "Upgrade babelci to read this map."
                                 : "Add it, or draft a map with `babelci box init TRACE`.");
  }
  root.keys({"babel_boxes", "boxes", "legacy", "scenarios", "shape"});
  TRY(status);
  Map map;
  map.boxes = TRY(read_boxes(root["boxes"]));
  map.legacy = root["legacy"].texts();
  map.scenarios = read_scenarios(root["scenarios"], map.boxes);
  map.shape = read_shape(root["shape"]);
  TRY(status);
  return map;
}

}  // namespace babelci::box
