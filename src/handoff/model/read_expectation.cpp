#include "babelci/expectation.hpp"
#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
#include "core/json/path.hpp"
#include "core/json/reader.hpp"
#include "handoff/model/items.hpp"

namespace babelci {
namespace {

using json::Node;

PinnedConstraint read_pin(const Node& node) {
  constexpr std::string_view bindings[] = {"MUST", "SHOULD"};
  node.keys({"constraint_id", "statement_commitment", "statement", "binding"});
  const Node commitment = node["statement_commitment"];
  PinnedConstraint pin{node["constraint_id"].text(), commitment.optional_text(),
                       node["statement"].optional_text()};
  if (node["binding"].present()) {
    pin.binding = node["binding"].choice(bindings) == 0 ? Binding::must : Binding::should;
  }
  if (!pin.statement_commitment) return pin;
  if (!crypto::is_digest_text(*pin.statement_commitment)) {
    commitment.fail("must be \"sha256:\" and 64 lowercase hex digits",
                    "`babelci pin` writes it for you.");
  } else if (pin.statement && commit_to(*pin.statement).text() != *pin.statement_commitment) {
    commitment.fail("is not the commitment of the statement beside it",
                    "Remove whichever of the two is out of date.");
  }
  return pin;
}

std::vector<Retirement> read_retirements(const Node& list, std::string_view id_key) {
  std::vector<Retirement> retirements;
  for (const Node& node : list.items()) {
    node.keys({id_key, "reason", "by"});
    retirements.push_back({node[id_key].text(), node["reason"].text(), node["by"].optional_text()});
  }
  return retirements;
}

/// The empty pointer names the whole document, and an argument may be empty too.
std::string possibly_empty_text(const Node& node) {
  return node.value().string() != nullptr ? *node.value().string() : node.text();
}

Probe read_probe(const Node& node) {
  constexpr double day = 86'400;
  node.keys({"id", "object_id", "file", "pointer", "regex", "run", "timeout_s"});
  Probe probe{.id = node["id"].optional_text(),
              .object_id = node["object_id"].optional_text(),
              .file = node["file"].optional_text(),
              .regex = node["regex"].optional_text(),
              .timeout_s = node["timeout_s"].optional_number(0.001, day)};
  if (node["pointer"].present()) probe.pointer = possibly_empty_text(node["pointer"]);
  for (const Node& word : node["run"].items()) probe.run.push_back(possibly_empty_text(word));

  const bool runs = node["run"].present();
  const int ways = (probe.pointer ? 1 : 0) + (probe.regex ? 1 : 0) + (runs ? 1 : 0);
  if (ways != 1 || probe.file.has_value() == runs) {
    node.fail("a probe needs exactly one way to look",
              R"(Give "file" and "pointer", "file" and "regex", or "run".)");
  } else if (runs && probe.run.empty()) {
    node["run"].fail("must name a program", R"(Write it as a list, such as ["make", "test"].)");
  } else if (probe.pointer && !json::is_pointer(*probe.pointer)) {
    node["pointer"].fail("is not a JSON Pointer", "Write it as /key/0/key.");
  }
  return probe;
}

std::vector<Layer> read_layers(const Node& list) {
  std::vector<std::string_view> names;
  for (const LayerInfo& layer : layers()) names.push_back(layer.name);
  std::vector<Layer> chosen;
  for (const Node& node : list.items()) chosen.push_back(layers()[node.choice(names)].layer);
  return chosen;
}

}  // namespace

Result<Expectation> read_expectation(const json::Value& document) {
  Status status;
  const Node root(document, status);
  const Node version = root["babel_expectation"];
  if (version.present() && version.value().text() != contract_version) {
    version.fail("this babelci reads expectations of version \"0.1\" only",
                 "Correct the version, or upgrade babelci.");
  }
  if (!document["babel_handoff"].is_null()) {
    root.fail("this is a handoff, not an expectation",
              "Name the owner's file, such as expect.json.");
  }
  root.keys({"babel_expectation", "task_id", "producer", "consumer", "authority_root",
             "parent_checkpoint_id", "required_constraints", "required_objects",
             "required_decisions", "required_unresolved", "retired_constraints", "retired_objects",
             "retired_decisions", "retired_unresolved", "retired_keys", "probes", "trusted_keys",
             "require_layers"});
  Expectation expectation{
      .task_id = root["task_id"].optional_text(),
      .producer = root["producer"].optional_text(),
      .consumer = root["consumer"].optional_text(),
      .authority_root = root["authority_root"].optional_text(),
      .parent_checkpoint_id = root["parent_checkpoint_id"].optional_text(),
      .required_objects = root["required_objects"].texts(),
      .required_decisions = root["required_decisions"].texts(),
      .required_unresolved = root["required_unresolved"].texts(),
      .retired_constraints = read_retirements(root["retired_constraints"], "constraint_id"),
      .retired_objects = read_retirements(root["retired_objects"], "object_id"),
      .retired_decisions = read_retirements(root["retired_decisions"], "decision_id"),
      .retired_unresolved = read_retirements(root["retired_unresolved"], "issue_id"),
      .retired_keys = read_retirements(root["retired_keys"], "key"),
      .require_layers = read_layers(root["require_layers"])};
  for (const Node& node : root["required_constraints"].items()) {
    expectation.required_constraints.push_back(read_pin(node));
  }
  for (const Node& node : root["probes"].items()) expectation.probes.push_back(read_probe(node));
  for (const Node& node : root["trusted_keys"].items()) {
    node.keys({"name", "public_key"});
    expectation.trusted_keys.push_back({node["name"].text(), node["public_key"].text()});
  }
  TRY(status);
  return expectation;
}

}  // namespace babelci
