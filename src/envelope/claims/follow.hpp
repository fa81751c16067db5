#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "babelci/envelope.hpp"
#include "envelope/claims/wording.hpp"

/// The last step of matching: each claim of a chain followed from hop to hop.
namespace babelci::claims {

/// Why a mention was taken for an earlier claim.
struct Link {
  enum class Method : std::uint8_t { id, same_terms, shared_terms };

  Method method;
  std::size_t to;  ///< An earlier mention of the same trail.
  double similarity = 1;
};

/// One appearance of a claim.
struct Mention {
  std::size_t hop;  ///< Its envelope's place in the chain.
  const envelope::Claim* claim;
  Wording wording;
  std::optional<Link> link{};  ///< None for the first.
};

using Trail = std::vector<Mention>;

struct Trails {
  std::vector<Trail> trails{};  ///< In the order of first appearance.
  /// Claims that count as new, although they had too many lookalikes to try them all.
  std::size_t searches_cut_short = 0;
};

/// The envelopes must outlive the result.
Trails follow(std::span<const envelope::Envelope* const> chain);

}  // namespace babelci::claims
