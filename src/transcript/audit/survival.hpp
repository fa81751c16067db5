#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "transcript/audit/demands.hpp"

namespace babelci::transcript {

/// A summary, read so that many instructions can be looked for in it. The text must outlive it.
class SummaryIndex {
 public:
  explicit SummaryIndex(std::string_view summary);

  struct Survival {
    bool is_kept = false;
    /// Of one that is not kept: a sentence that has its words, and not its sense.
    std::string_view distortion{};
  };

  Survival find(std::string_view instruction, const std::vector<Demand>& demands) const;

 private:
  enum class Tone : std::uint8_t {
    narrates,    ///< "Ran the linter."
    states,      ///< "The linter runs first."
    reports,     ///< "The user asked for the linter."
    prescribes,  ///< "Always run the linter."
  };

  struct Statement {
    std::string_view text;
    Terms terms;
    Tone tone;
    bool has_condition = false;  ///< "Unless", "before" or the like, which can turn a ban round.
  };

  void add(std::string_view sentence, std::string_view title);
  Survival find(const Demand& demand) const;
  static Tone tone_of(std::string_view plain, std::string_view heading);
  static bool has_enough_terms(const Demand& demand, const Statement& statement);
  static bool has_same_sense(const Demand& demand, const Statement& statement);

  std::string plain_;
  std::vector<Statement> statements_;
  std::unordered_map<Fingerprint, std::vector<std::size_t>> statements_with_;
};

}  // namespace babelci::transcript
