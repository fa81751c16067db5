#include <algorithm>
#include <stdexcept>

#include "babelci/handoff.hpp"

namespace babelci {
namespace {

/// Builds an object that leaves out what is absent.
class Record {
 public:
  Record& add(const char* key, json::Value value) {
    members_.append(key, std::move(value));
    return *this;
  }

  template <class T>
  Record& maybe(const char* key, const std::optional<T>& value) {
    return value ? add(key, *value) : *this;
  }

  json::Value done() { return std::move(members_); }

 private:
  json::Object members_;
};

json::Value write(const Party& party) {
  return Record()
      .add("agent", party.agent)
      .maybe("role", party.role)
      .maybe("run_id", party.run_id)
      .done();
}

json::Value write(const Object& object) {
  return Record()
      .add("object_id", object.object_id)
      .add("kind", object.kind)
      .add("value", object.value.parse())
      .add("provenance", object.provenance)
      .maybe("required", object.required)
      .maybe("supersedes", object.supersedes)
      .done();
}

json::Value write(const Constraint& constraint) {
  return Record()
      .add("constraint_id", constraint.constraint_id)
      .add("statement", constraint.statement)
      .add("binding", name_of(constraint.binding))
      .maybe("provenance", constraint.provenance)
      .done();
}

json::Value write(const Decision& decision) {
  return Record()
      .add("decision_id", decision.decision_id)
      .add("choice", decision.choice)
      .maybe("rationale", decision.rationale)
      .maybe("supersedes", decision.supersedes)
      .maybe("provenance", decision.provenance)
      .done();
}

json::Value write(const Question& question) {
  return Record()
      .add("issue_id", question.issue_id)
      .add("statement", question.statement)
      .maybe("blocking", question.blocking)
      .done();
}

json::Value write(const Artifact& artifact) {
  return Record()
      .add("path", artifact.path)
      .add("digest", artifact.digest)
      .maybe("role", artifact.role)
      .done();
}

json::Value write(const Link& link) { return json::Array{link.from, link.to}; }

json::Value write(const Authority& authority) {
  return Record()
      .add("authority_id", authority.authority_id)
      .add("encoding", authority.encoding)
      .add("world_digest", authority.world_digest)
      .done();
}

json::Value write(const ExternalReceipt& receipt) {
  return Record()
      .add("receipt_id", receipt.receipt_id)
      .add("trust_root", receipt.trust_root)
      .add("accepted", receipt.accepted)
      .add("world_digest", receipt.world_digest)
      .maybe("findings", receipt.findings)
      .done();
}

template <class Item>
json::Value write(const std::vector<Item>& items) {
  json::Array written;
  written.reserve(items.size());
  for (const Item& item : items) written.push_back(write(item));
  return written;
}

}  // namespace

std::string_view name_of(Binding binding) { return binding == Binding::must ? "MUST" : "SHOULD"; }

CanonicalValue CanonicalValue::of(const json::Value& value) { return {json::canonical(value)}; }

json::Value CanonicalValue::parse() const {
  Result<json::Value> value = json::parse(bytes);
  if (!value)
    throw std::invalid_argument("an object's value is not JSON: " + value.error().message);
  return *std::move(value);
}

json::Value to_json(const Handoff& handoff) {
  Record document;
  document.add("babel_handoff", contract_version)
      .add("handoff_id", handoff.handoff_id)
      .add("task", Record()
                       .add("task_id", handoff.task.task_id)
                       .maybe("title", handoff.task.title)
                       .maybe("family", handoff.task.family)
                       .done())
      .add("producer", write(handoff.producer))
      .add("checkpoint", Record()
                             .add("checkpoint_id", handoff.checkpoint.checkpoint_id)
                             .add("state_digest", handoff.checkpoint.state_digest)
                             .maybe("parent_checkpoint_id", handoff.checkpoint.parent_checkpoint_id)
                             .done())
      .add("objects", write(handoff.objects))
      .add("provenance", Record()
                             .add("authority_root", handoff.provenance.authority_root)
                             .add("edges", write(handoff.provenance.edges))
                             .done());
  const auto list = [&](const char* key, const auto& items) {
    const std::vector<std::string>& kept = handoff.written_lists;
    if (!items.empty() || std::find(kept.begin(), kept.end(), key) != kept.end()) {
      document.add(key, write(items));
    }
  };
  list("retained_constraints", handoff.retained_constraints);
  list("decisions", handoff.decisions);
  list("unresolved", handoff.unresolved);
  list("artifacts", handoff.artifacts);
  list("aliases", handoff.aliases);
  list("authorities", handoff.authorities);
  if (handoff.consumer) document.add("consumer", write(*handoff.consumer));
  if (const auto& summary = handoff.summary) {
    document.add("summary",
                 json::Object{{"text", summary->text}, {"commitment", summary->commitment}});
  }
  if (handoff.external_receipt) document.add("external_receipt", write(*handoff.external_receipt));
  return document.done();
}

}  // namespace babelci
