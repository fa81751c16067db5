#include "handoff/model/claim.hpp"

#include <algorithm>

#include "core/text/format.hpp"

namespace babelci {
namespace {

const std::string_view* find_basis(std::string_view name) {
  return std::find(std::begin(basis_names), std::end(basis_names), name);
}

/// Owning up to a guess is no rise from UNKNOWN.
std::ptrdiff_t strength(std::string_view basis) {
  return std::max<std::ptrdiff_t>(find_basis("SPECULATION") - find_basis(basis), 0);
}

}  // namespace

json::Value FactClaim::to_json() const {
  json::Object out{{"value", value}, {"basis", basis}};
  if (score) out.append("score", *score);
  return out;
}

std::string FactClaim::confidence() const {
  return score ? text::format("{}, score {}", basis, *score) : std::string(basis);
}

bool FactClaim::is_surer_than(const FactClaim& other) const {
  return score.value_or(0) > other.score.value_or(0) || strength(basis) > strength(other.basis);
}

std::optional<FactClaim> read_claim(const Object& object) {
  if (object.kind != claim_kind) return std::nullopt;
  const json::Value whole = object.value.parse();
  const json::Object* const members = whole.object();
  const std::string_view* const basis = find_basis(whole["basis"].text());
  if (basis == std::end(basis_names) || members->find("value") == nullptr) return std::nullopt;
  FactClaim claim{whole["value"], *basis};
  if (const json::Number* const score = whole["score"].number()) claim.score = score->to_double();
  const bool in_range = claim.score.value_or(0) >= 0 && claim.score.value_or(0) <= 1;
  if (!in_range || members->size() != (claim.score ? 3U : 2U)) return std::nullopt;
  return claim;
}

}  // namespace babelci
