#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"
#include "babelci/result.hpp"

/// Confidence envelopes (Babel wire protocol 0.2): a message between agents whose claims each say
/// how sure the sender was, and why.
namespace babelci::envelope {

enum class Intent {
  inform,
  request_action,
  escalate,
  flag_risk,
  speculate,
  persuade,
  delegate,
  synthesize
};
/// From the strongest to the weakest.
enum class Basis { verified_data, derived, reported, pattern_match, speculation, unknown };
enum class Register {
  board_facing,
  engineering,
  customer_external,
  regulatory,
  internal_memo,
  agent_internal
};
enum class Authority { regulatory, executive, policy, contextual };
enum class Direction { improving, degrading, stable, inflecting };

/// The spelling on the wire, such as `VERIFIED_DATA`.
std::string_view name(Intent intent);
std::string_view name(Basis basis);
std::string_view name(Register audience);
std::string_view name(Authority authority);
std::string_view name(Direction direction);

struct Meta {
  std::string version = "babel/0.2";
  std::string timestamp{};  ///< ISO 8601.
  std::string sender{};
  std::string recipient{};
  std::string chain_id{};
  std::int64_t seq = 0;
};

struct Claim {
  std::string assertion;
  double score = 0;  ///< From 0 to 1.
  Basis basis = Basis::unknown;
  std::optional<std::string> id{};      ///< Claims of one chain that share it are the same claim.
  std::optional<std::string> decay{};   ///< Such as `7d`.
  std::optional<std::string> source{};  ///< Where the sender looked, such as `CI run 812`.
};

/// Each from -1 to 1.
struct Affect {
  double expansion = 0;
  double activation = 0;
  double certainty = 0;
};

struct Ground {
  std::string constraint;
  Authority authority = Authority::contextual;
  bool overridable = false;  ///< `override` on the wire.
};

struct Trajectory {
  std::string pattern;
  Direction direction = Direction::stable;
  std::optional<std::string> duration{};
  std::optional<std::int64_t> prior_handoffs{};
};

struct Envelope {
  Meta meta{};
  Intent intent = Intent::inform;
  std::vector<Claim> claims{};                   ///< `confidence` on the wire.
  Register audience = Register::agent_internal;  ///< `register` on the wire.
  std::optional<Affect> affect{};
  std::vector<Ground> grounds{};
  std::optional<Trajectory> trajectory{};
  std::string payload{};
};

/// The typed envelope, or the first wrong shape with its path. Unknown keys are ignored.
Result<Envelope> read(const json::Value& value);
json::Value to_json(const Envelope& envelope);

struct Violation {
  std::string rule;  ///< `STRUCT`, `M1` to `M5`, or `S1` to `S6`.
  std::string message;
  std::string path;  ///< Such as `$.confidence[0].score`.
};

/// A combination of fields that is allowed, and tells the reader something.
struct Pattern {
  std::string name;
  std::string description;
  double confidence = 0;
};

struct Report {
  std::vector<Violation> errors{};
  std::vector<Violation> warnings{};
  std::vector<Pattern> patterns{};

  bool valid() const { return errors.empty(); }
};

/// Judges one envelope alone. A wrong shape gives `STRUCT` errors, and no other rule is tried.
Report check(const json::Value& value);
Report check(const Envelope& envelope);

/// Builds an envelope that passes `check`:
///
///     const auto built = Builder("scout", "analyst").chain("q3", 0).at("2026-03-01T10:00:00Z")
///                            .derived("Growth is about 12%", 0.65).payload("See above.").build();
class Builder {
 public:
  Builder(std::string sender, std::string recipient);

  Builder& chain(std::string id, std::int64_t seq);
  Builder& at(std::string timestamp);
  Builder& intent(Intent intent);        ///< INFORM unless set.
  Builder& audience(Register audience);  ///< AGENT_INTERNAL unless set.
  Builder& claim(Claim claim);
  Builder& verified(std::string assertion, double score);
  Builder& derived(std::string assertion, double score);
  Builder& reported(std::string assertion, double score);
  Builder& speculation(std::string assertion, double score);
  Builder& affect(Affect affect);
  Builder& ground(Ground ground);
  Builder& trajectory(Trajectory trajectory);
  Builder& payload(std::string text);

  /// What has been given so far, unchecked.
  const Envelope& draft() const { return draft_; }
  /// The envelope, or an Error for the first rule that it breaks. Warnings do not stop it.
  Result<Envelope> build() const;

 private:
  Envelope draft_;
};

}  // namespace babelci::envelope
