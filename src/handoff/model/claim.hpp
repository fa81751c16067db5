#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "babelci/handoff.hpp"

/// A fact that says how sure its producer was. It fits contract 0.1 as an object of kind `claim`,
/// whose value is `{"value": ..., "basis": ..., "score": ...}`, so the digests cover all three.
namespace babelci {

inline constexpr std::string_view claim_kind = "claim";

/// From the strongest to the weakest.
inline constexpr std::string_view basis_names[] = {"VERIFIED_DATA", "DERIVED",     "REPORTED",
                                                   "PATTERN_MATCH", "SPECULATION", "UNKNOWN"};

struct FactClaim {
  json::Value value;
  std::string_view basis = "UNKNOWN";  ///< One of `basis_names`.
  std::optional<double> score{};

  json::Value to_json() const;
  /// "SPECULATION, score 0.4".
  std::string confidence() const;
  /// Whether the score or the basis is above the other's. A first score is a rise too.
  bool is_surer_than(const FactClaim& other) const;
};

/// Nothing for another kind, and for a value of any other shape: `claim` is a kind that producers
/// may already use in their own way.
std::optional<FactClaim> read_claim(const Object& object);

}  // namespace babelci
