#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "transcript/audit/demands.hpp"
#include "transcript/model/events.hpp"

namespace babelci::transcript {

enum class Fate : std::uint8_t { kept, lost, lifted, unchecked };

std::string_view name_of(Fate fate);

struct Instruction {
  std::string text;
  std::size_t line = 0;
  Firmness firmness = Firmness::guidance;
  Fate fate = Fate::kept;
  /// The id of its message, for as long as the agent has that message itself.
  std::optional<std::string> message{};
  bool met_compaction = false;
  std::size_t lost_at = 0;   ///< The line of the first summary that lost it.
  std::string distortion{};  ///< What that summary made of it, if anything.
  bool was_given_back = false;
  std::size_t repeated_at = 0;  ///< Where the user first said it again after that.
};

/// The user's instructions in one session, and what became of each.
class Instructions {
 public:
  Instructions() = default;
  explicit Instructions(std::vector<Instruction> earlier);

  /// How much of a prompt is in a language that the cues do not cover.
  enum class Foreign : std::uint8_t { none, some, half_or_more };

  /// Notes the instructions that a prompt gives, repeats or lifts.
  Foreign hear(const Message& prompt);
  /// Undoes what the prompts from that line on gave and lifted.
  void rewind_to(std::size_t line);
  /// Settles the fate of each. False when there are so many that the oldest were left unchecked.
  /// Only a summary that `is_understood` can show a loss.
  bool pass_through(const Compaction& compaction, bool is_understood);
  /// Notes those that a hook has put before the agent again.
  void see_given_back(std::string_view text);

  const std::vector<Instruction>& all() const { return all_; }

 private:
  void add(std::string text, Firmness firmness, std::vector<Demand> demands, const Message& prompt);
  void lift_by(std::string_view plain, std::size_t line);

  struct Lift {
    std::size_t line;
    std::size_t index;
    Fate earlier;
  };

  std::vector<Instruction> all_;
  std::vector<Lift> lifts_;  ///< In order, for a rewind to undo.
  std::size_t last_compaction_ = 0;
  std::size_t first_followed_ = 0;
  std::size_t settled_ = 0;  ///< How many came before the prompt that is being heard.
  std::size_t older_ = 0;    ///< How many came before the prompt before that.
  std::vector<std::vector<Demand>> demands_;  ///< Of each.
  std::unordered_map<std::string, std::size_t> by_meaning_;
};

}  // namespace babelci::transcript
