#pragma once

#include <span>

#include "guard/rules/contract.hpp"

/// The built-in sets of rules. Each is a file of assets/, whose ids start with its name and a
/// colon.
namespace babelci::guard {

/// Reading a pack takes as long as a plain decision, so each has cues: without one of them in a
/// call, the pack is not read.
struct Pack {
  std::string_view name;
  std::string_view words;  ///< Arguments, separated by spaces.
  /// For a path with its links resolved. Null when no path is a cue.
  bool (*is_cue)(const shell::Access& access, std::string_view path);

  bool concerns(const shell::Reading& reading, const shell::Disk& disk) const;
  /// One sentence.
  std::string summary() const;
  /// With their examples, and as no project has changed them.
  std::vector<Rule> rules() const;
};

/// Every one of them is on in a new contract.
std::span<const Pack> packs();
std::vector<std::string_view> pack_names();
const Pack* find_pack(std::string_view name);

/// Reads no pack.
bool is_pack_rule(std::string_view id);
std::vector<std::string> pack_rule_ids();

/// A pack's rules as the contract's overrides leave them.
std::vector<Rule> rules_in_force(const Pack& pack, const Contract& contract);

}  // namespace babelci::guard
