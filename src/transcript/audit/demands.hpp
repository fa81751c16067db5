#pragma once

#include <string_view>
#include <vector>

#include "transcript/audit/cues.hpp"
#include "transcript/audit/terms.hpp"

namespace babelci::transcript {

/// One thing that an instruction asks, without its reasons.
struct Demand {
  Terms terms;
  bool is_ban = false;
  bool is_choice = false;      ///< It names what to do in place of what it forbids.
  bool wants_consent = false;  ///< "Ask before ...".
  bool is_exclusive = false;   ///< "Only ...".

  /// Whether a term is part of what a ban forbids, as opposed to its condition or alternative.
  bool forbids(const Term& term) const;
};

/// None for a sentence that only points at another, such as "Keep that in mind".
std::vector<Demand> demands_of(std::string_view sentence);

}  // namespace babelci::transcript
