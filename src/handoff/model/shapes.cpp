#include "handoff/model/shapes.hpp"

#include "babelci/handoff.hpp"

namespace babelci::shapes {
namespace {

template <class T>
void* address(T& member) {
  return &member;
}

template <class T>
void* address(std::optional<T>& member) {
  return &member.emplace();
}

template <class Owner, class T>
void* member_of(void* owner, T Owner::*member) {
  return address(static_cast<Owner*>(owner)->*member);
}

template <auto Member>
constexpr Field field(std::string_view key, Shape shape, Presence presence) {
  return {key, shape, presence, [](void* owner) { return member_of(owner, Member); }};
}

template <auto Member>
constexpr Field required(std::string_view key, Shape shape) {
  return field<Member>(key, shape, Presence::required);
}

template <auto Member>
constexpr Field optional(std::string_view key, Shape shape) {
  return field<Member>(key, shape, Presence::optional);
}

template <auto Member>
constexpr Field sealed(std::string_view key, Shape shape) {
  return field<Member>(key, shape, Presence::required_once_sealed);
}

constexpr Shape text(std::uint32_t longest) { return {.type = Type::text, .longest = longest}; }

constexpr Shape name(std::uint32_t longest) {
  return {.type = Type::text, .longest = longest, .may_be_empty = false};
}

constexpr Shape record(std::span<const Field> fields) {
  return {.type = Type::record, .first_field = fields.data(), .field_count = fields.size()};
}

template <class Item>
constexpr Shape list(const Shape& item) {
  return {.type = Type::list, .item = &item, .append = [](void* items, bool keep) -> void* {
            auto& all = *static_cast<std::vector<Item>*>(items);
            if (!keep) all.clear();
            return &all.emplace_back();
          }};
}

constexpr Shape digest{Type::digest};
constexpr Shape commitment{Type::commitment};
constexpr Shape flag{Type::flag};
constexpr Shape link{Type::link};

constexpr Field task_fields[] = {
    required<&Task::task_id>("task_id", name(256)),
    optional<&Task::title>("title", text(1024)),
    optional<&Task::family>("family", text(128)),
};
constexpr Field party_fields[] = {
    required<&Party::agent>("agent", name(256)),
    optional<&Party::role>("role", text(128)),
    optional<&Party::run_id>("run_id", text(256)),
};
constexpr Field checkpoint_fields[] = {
    sealed<&Checkpoint::checkpoint_id>("checkpoint_id", name(256)),
    sealed<&Checkpoint::state_digest>("state_digest", commitment),
    optional<&Checkpoint::parent_checkpoint_id>("parent_checkpoint_id", text(256)),
};
constexpr Field object_fields[] = {
    required<&Object::object_id>("object_id", name(256)),
    required<&Object::kind>("kind", name(128)),
    required<&Object::value>("value", {Type::any}),
    required<&Object::provenance>("provenance", name(256)),
    optional<&Object::required>("required", flag),
    optional<&Object::supersedes>("supersedes", text(256)),
};
constexpr Field constraint_fields[] = {
    required<&Constraint::constraint_id>("constraint_id", name(256)),
    required<&Constraint::statement>("statement", name(4096)),
    required<&Constraint::binding>("binding", {Type::binding}),
    optional<&Constraint::provenance>("provenance", text(256)),
};
constexpr Field decision_fields[] = {
    required<&Decision::decision_id>("decision_id", name(256)),
    required<&Decision::choice>("choice", name(4096)),
    optional<&Decision::rationale>("rationale", text(8192)),
    optional<&Decision::supersedes>("supersedes", text(256)),
    optional<&Decision::provenance>("provenance", text(256)),
};
constexpr Field question_fields[] = {
    required<&Question::issue_id>("issue_id", name(256)),
    required<&Question::statement>("statement", name(4096)),
    optional<&Question::blocking>("blocking", flag),
};
constexpr Field artifact_fields[] = {
    required<&Artifact::path>("path", name(4096)),
    required<&Artifact::digest>("digest", digest),
    optional<&Artifact::role>("role", text(128)),
};
constexpr Field provenance_fields[] = {
    required<&Provenance::authority_root>("authority_root", name(256)),
    required<&Provenance::edges>("edges", list<Link>(link)),
};
constexpr Field summary_fields[] = {
    required<&Summary::text>("text", text(65536)),
    sealed<&Summary::commitment>("commitment", commitment),
};
constexpr Field authority_fields[] = {
    required<&Authority::authority_id>("authority_id", name(256)),
    required<&Authority::encoding>("encoding", name(256)),
    required<&Authority::world_digest>("world_digest", digest),
};
constexpr Shape receipt_finding = text(256);
constexpr Field receipt_fields[] = {
    required<&ExternalReceipt::receipt_id>("receipt_id", name(256)),
    required<&ExternalReceipt::trust_root>("trust_root", name(512)),
    required<&ExternalReceipt::accepted>("accepted", flag),
    required<&ExternalReceipt::world_digest>("world_digest", digest),
    optional<&ExternalReceipt::findings>("findings", list<std::string>(receipt_finding)),
};

constexpr Shape object = record(object_fields);
constexpr Shape constraint = record(constraint_fields);
constexpr Shape decision = record(decision_fields);
constexpr Shape question = record(question_fields);
constexpr Shape artifact = record(artifact_fields);
constexpr Shape authority = record(authority_fields);

constexpr Field handoff_fields[] = {
    {"babel_handoff", {Type::version}, Presence::optional, [](void* owner) { return owner; }},
    required<&Handoff::handoff_id>("handoff_id", name(256)),
    required<&Handoff::task>("task", record(task_fields)),
    required<&Handoff::producer>("producer", record(party_fields)),
    optional<&Handoff::consumer>("consumer", record(party_fields)),
    sealed<&Handoff::checkpoint>("checkpoint", record(checkpoint_fields)),
    required<&Handoff::objects>("objects", list<Object>(object)),
    optional<&Handoff::retained_constraints>("retained_constraints", list<Constraint>(constraint)),
    optional<&Handoff::decisions>("decisions", list<Decision>(decision)),
    optional<&Handoff::unresolved>("unresolved", list<Question>(question)),
    optional<&Handoff::artifacts>("artifacts", list<Artifact>(artifact)),
    required<&Handoff::provenance>("provenance", record(provenance_fields)),
    optional<&Handoff::aliases>("aliases", list<Link>(link)),
    optional<&Handoff::summary>("summary", record(summary_fields)),
    optional<&Handoff::authorities>("authorities", list<Authority>(authority)),
    optional<&Handoff::external_receipt>("external_receipt", record(receipt_fields)),
};
constexpr Shape handoff = record(handoff_fields);

}  // namespace

const Shape& document() { return handoff; }

}  // namespace babelci::shapes
