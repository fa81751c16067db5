#pragma once

#include "babelci/json.hpp"
#include "guard/notes/sources.hpp"
#include "guard/rules/contract.hpp"
#include "guard/shell/reading.hpp"

namespace babelci::notes {

inline constexpr std::size_t most_rules = 500;
/// Starts the id of each rule that was made from a sentence.
inline constexpr std::string_view id_prefix = "note:";

/// A sentence that forbids something, and what became of it.
struct Compiled {
  std::string file;
  std::size_t line;
  std::string text;
  json::Array rules{};  ///< As the contract holds them.
  Words topics{};       ///< For each rule, the word by which a prompt would speak of it.
  /// Why it gave no rule, or fewer than it names. "" when it is simply not mechanical.
  std::string obstacle{};
  bool is_covered = false;  ///< An earlier sentence gave the same rules.
};

/// Each rule matches its own example, and nothing that any of the notes recommends.
std::vector<Compiled> compile(std::span<const Note> notes, const shell::Surroundings& around);

/// A contract that holds this rule alone.
Result<guard::Contract> contract_of(const json::Value& rule);

/// An exception that a pack's rule needs, because the notes recommend what it stops, or allow it
/// with approval.
struct Exemption {
  std::string rule;
  json::Value exception;
  std::string command;
  std::string file;
  std::size_t line;
};

std::vector<Exemption> exemptions_for(std::span<const Note> notes,
                                      std::span<const Compiled> sentences,
                                      const shell::Surroundings& around);

}  // namespace babelci::notes
