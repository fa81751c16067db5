#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/finding.hpp"
#include "babelci/json.hpp"

/// The handoff contract 0.1 as types. Members carry the names of the JSON keys.
namespace babelci {

inline constexpr std::string_view contract_version = "0.1";

/// Any JSON value, held as its canonical bytes: that is what gets hashed, and a tenth of a tree.
struct CanonicalValue {
  std::string bytes = "null";

  static CanonicalValue of(const json::Value& value);
  json::Value parse() const;
  bool operator==(const CanonicalValue&) const = default;
};

struct Task {
  std::string task_id;
  std::optional<std::string> title{};
  std::optional<std::string> family{};
};

struct Party {
  std::string agent;
  std::optional<std::string> role{};
  std::optional<std::string> run_id{};
};

struct Checkpoint {
  std::string checkpoint_id;
  std::string state_digest{};
  std::optional<std::string> parent_checkpoint_id{};
};

/// A fact, a metric or any other piece of state.
struct Object {
  std::string object_id;
  std::string kind;
  CanonicalValue value;
  std::string provenance;
  std::optional<bool> required{};
  std::optional<std::string> supersedes{};
};

enum class Binding { must, should };

struct Constraint {
  std::string constraint_id;
  std::string statement;
  Binding binding = Binding::must;
  std::optional<std::string> provenance{};
};

struct Decision {
  std::string decision_id;
  std::string choice;
  std::optional<std::string> rationale{};
  std::optional<std::string> supersedes{};
  std::optional<std::string> provenance{};
};

struct Question {
  std::string issue_id;
  std::string statement;
  std::optional<bool> blocking{};
};

struct Artifact {
  std::string path;
  std::string digest;
  std::optional<std::string> role{};
};

/// A provenance edge, or an alias from a name to its target.
struct Link {
  std::string from;
  std::string to;
};

struct Provenance {
  std::string authority_root;
  std::vector<Link> edges{};
};

struct Summary {
  std::string text;
  std::string commitment{};
};

struct Authority {
  std::string authority_id;
  std::string encoding;
  std::string world_digest;
};

struct ExternalReceipt {
  std::string receipt_id;
  std::string trust_root;
  bool accepted = false;
  std::string world_digest;
  std::optional<std::vector<std::string>> findings{};
};

struct Handoff {
  std::string handoff_id;
  Task task;
  Party producer;
  std::optional<Party> consumer{};
  Checkpoint checkpoint{};
  std::vector<Object> objects{};
  std::vector<Constraint> retained_constraints{};
  std::vector<Decision> decisions{};
  std::vector<Question> unresolved{};
  std::vector<Artifact> artifacts{};
  Provenance provenance{};
  std::vector<Link> aliases{};
  std::optional<Summary> summary{};
  std::vector<Authority> authorities{};
  std::optional<ExternalReceipt> external_receipt{};
  /// The keys of optional lists that are written even when empty, as the file had them.
  std::vector<std::string> written_lists{};
};

/// How finished a document has to be.
enum class Stage {
  sealed,
  unsealed,  ///< The state digest and the summary's commitment may be blank.
  draft,     ///< The version and the checkpoint may be missing too, and the digests anything.
};

/// A document read against the contract. With violations, the handoff is incomplete.
struct HandoffReading {
  Handoff handoff;
  std::vector<Finding> violations;
};

/// An Error means that the text is not JSON, or is beyond a limit.
Result<HandoffReading> read_handoff(std::string_view text, Stage stage = Stage::sealed);

/// As read_handoff, for callers to whom a violation is an Error too.
Result<Handoff> parse_handoff(std::string_view text, Stage stage = Stage::sealed);

json::Value to_json(const Handoff& handoff);

/// "MUST" or "SHOULD".
std::string_view name_of(Binding binding);

}  // namespace babelci
