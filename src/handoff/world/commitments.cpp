#include "core/base/order.hpp"
#include "core/base/parallel.hpp"
#include "handoff/model/items.hpp"
#include "handoff/world/hash_stream.hpp"
#include "handoff/world/world.hpp"

namespace babelci::world {
namespace {

template <class Item, class Row>
auto sorted_rows(const std::vector<Item>& items, Row row) {
  std::vector<decltype(row(items.front()))> rows;
  rows.reserve(items.size());
  for (const Item& item : items) rows.push_back(row(item));
  std::sort(rows.begin(), rows.end());
  return rows;
}

}  // namespace

bool is_large(const Handoff& handoff) {
  return handoff.objects.size() + handoff.provenance.edges.size() >= 2000;
}

ValueCommitments commit_values(const Handoff& handoff) {
  constexpr std::size_t batch = 4096;
  ValueCommitments values(handoff.objects.size());
  parallel_for((values.size() + batch - 1) / batch, [&](std::size_t part) {
    for (std::size_t i = part * batch; i < std::min(values.size(), (part + 1) * batch); ++i) {
      values[i] = crypto::sha256(handoff.objects[i].value.bytes);
    }
  });
  return values;
}

std::string state_digest(const Handoff& handoff, const ValueCommitments& values) {
  using Text = std::string_view;
  const std::vector<Object>& objects = handoff.objects;
  const auto artifacts = sorted_rows(handoff.artifacts, [](const Artifact& item) {
    return std::pair(Text(item.path), Text(item.digest));
  });
  const auto constraints = sorted_rows(handoff.retained_constraints, [](const Constraint& item) {
    return std::tuple(Text(item.constraint_id), name_of(item.binding), commit_to(item.statement));
  });
  const auto decisions = sorted_rows(handoff.decisions, [](const Decision& item) {
    return std::pair(Text(item.decision_id), commit_to(item.choice));
  });
  const auto object_order = order_by(keys_of(objects, &Object::object_id), [&](auto a, auto b) {
    return std::tie(objects[a].kind, values[a]) < std::tie(objects[b].kind, values[b]);
  });
  const auto open =
      sorted_rows(handoff.unresolved, [](const Question& item) { return Text(item.issue_id); });

  HashStream out("BABEL_HANDOFF_CHECKPOINT/0.1");
  out.raw(R"({"artifacts":)").list(artifacts, [&](const auto& row) {
    out.raw("[").string(row.first).raw(",").string(row.second).raw("]");
  });
  out.raw(R"(,"checkpoint_id":)").string(handoff.checkpoint.checkpoint_id);
  out.raw(R"(,"constraints":)").list(constraints, [&](const auto& row) {
    const auto& [id, binding, statement] = row;
    out.raw("[").string(id).raw(",").string(binding).raw(",").digest(statement).raw("]");
  });
  out.raw(R"(,"decisions":)").list(decisions, [&](const auto& row) {
    out.raw("[").string(row.first).raw(",").digest(row.second).raw("]");
  });
  const auto write_object = [&](std::uint32_t i) {
    out.raw("[").string(objects[i].object_id).raw(",").string(objects[i].kind);
    out.raw(",").digest(values[i]).raw("]");
  };
  out.raw(R"(,"objects":)").list(object_order, write_object, [&](std::uint32_t i) {
    return Addresses{objects[i].object_id.data(), objects[i].kind.data(), &values[i]};
  });
  out.raw(R"(,"task_id":)").string(handoff.task.task_id);
  out.raw(R"(,"unresolved":)").list(open, [&](Text id) { out.string(id); });
  return out.raw("}").finish();
}

std::optional<std::string> Encodings::digest() const {
  if (tree.world_digest != relations.world_digest) return std::nullopt;
  return tree.world_digest;
}

Encodings encode(const Handoff& handoff) {
  const ValueCommitments values = commit_values(handoff);
  Encodings encodings;
  run_all(is_large(handoff),
          {[&] { encodings.tree = encode_document_tree(handoff, values); },
           [&] { encodings.relations = encode_relation_join(handoff, values); }});
  return encodings;
}

std::string summary_commitment(std::string_view world_digest, std::string_view text) {
  HashStream out("BABEL_HANDOFF_SUMMARY/0.1");
  out.raw(R"({"text":)").string(text).raw(R"(,"world_digest":)").string(world_digest);
  return out.raw("}").finish();
}

std::string handoff_digest(const Handoff& handoff) {
  return crypto::sha256(json::canonical(to_json(handoff))).text();
}

}  // namespace babelci::world
