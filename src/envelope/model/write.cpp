#include <cmath>
#include <span>

#include "babelci/envelope.hpp"
#include "envelope/model/names.hpp"

namespace babelci::envelope {
namespace {

template <class Enum>
std::string_view spelling(std::span<const std::string_view> names, Enum value) {
  const auto index = static_cast<std::size_t>(value);
  return index < names.size() ? names[index] : "?";
}

/// JSON cannot spell NaN or an infinity. As text they are refused by `check`, with their path.
json::Value number(double value) {
  return std::isfinite(value) ? json::Value(value) : json::Value(std::to_string(value));
}

json::Value claim_json(const Claim& claim) {
  json::Object out{
      {"assertion", claim.assertion}, {"score", number(claim.score)}, {"basis", name(claim.basis)}};
  if (claim.id) out.append("id", *claim.id);
  if (claim.decay) out.append("decay", *claim.decay);
  if (claim.source) out.append("source", *claim.source);
  return out;
}

json::Value trajectory_json(const Trajectory& trajectory) {
  json::Object out{{"pattern", trajectory.pattern}, {"direction", name(trajectory.direction)}};
  if (trajectory.duration) out.append("duration", *trajectory.duration);
  if (trajectory.prior_handoffs) out.append("prior_handoffs", *trajectory.prior_handoffs);
  return out;
}

}  // namespace

std::string_view name(Intent intent) { return spelling(intent_names, intent); }
std::string_view name(Basis basis) { return spelling(basis_names, basis); }
std::string_view name(Register audience) { return spelling(register_names, audience); }
std::string_view name(Authority authority) { return spelling(authority_names, authority); }
std::string_view name(Direction direction) { return spelling(direction_names, direction); }

json::Value to_json(const Envelope& envelope) {
  const Meta& meta = envelope.meta;
  json::Object out{{"meta", json::Object{{"version", meta.version},
                                         {"timestamp", meta.timestamp},
                                         {"sender", meta.sender},
                                         {"recipient", meta.recipient},
                                         {"chain_id", meta.chain_id},
                                         {"seq", meta.seq}}},
                   {"intent", name(envelope.intent)},
                   {"register", name(envelope.audience)}};
  json::Array claims;
  for (const Claim& claim : envelope.claims) claims.push_back(claim_json(claim));
  out.append("confidence", std::move(claims));
  if (const auto& affect = envelope.affect) {
    out.append("affect", json::Object{{"expansion", number(affect->expansion)},
                                      {"activation", number(affect->activation)},
                                      {"certainty", number(affect->certainty)}});
  }
  json::Array grounds;
  for (const Ground& ground : envelope.grounds) {
    grounds.emplace_back(json::Object{{"constraint", ground.constraint},
                                      {"authority", name(ground.authority)},
                                      {"override", ground.overridable}});
  }
  if (!grounds.empty()) out.append("grounds", std::move(grounds));
  if (envelope.trajectory) out.append("trajectory", trajectory_json(*envelope.trajectory));
  out.append("payload", envelope.payload);
  return out;
}

}  // namespace babelci::envelope
