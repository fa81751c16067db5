#pragma once

#include <string_view>
#include <vector>

#include "transcript/audit/demands.hpp"

namespace babelci::transcript {

/// A sentence of the user's, read for whether it ends an earlier instruction.
class LaterWords {
 public:
  /// The words must outlive it.
  explicit LaterWords(std::string_view plain);

  /// An instruction that asks several things stands until all are lifted.
  bool lift(const std::vector<Demand>& demands, Firmness firmness) const;

  /// "Scratch that", which names nothing.
  bool retract_the_last() const { return retracts_ && terms_.size() <= 1; }

 private:
  bool lift(const Demand& demand, Firmness firmness) const;

  std::string_view plain_;
  Terms terms_;
  Terms commanded_;  ///< The acts that it plainly asks for.
  bool permits_ = false;
  bool retracts_ = false;
  bool is_exception_ = false;
};

}  // namespace babelci::transcript
