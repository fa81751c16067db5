#pragma once

#include <functional>

#include "guard/rules/builtin.hpp"
#include "guard/rules/contract.hpp"
#include "guard/rules/records.hpp"

/// Whether the evidence and the assumptions that rules rest on still hold.
namespace babelci::guard {

/// All that a decision knows besides the contract and the action.
struct Situation {
  shell::Surroundings surroundings;
  const Installation& installation;
  Store& state;
  std::int64_t now = 0;
  /// A digest of the files that the globs name, as they are now.
  std::function<Result<std::string>(const std::vector<std::string>&)> digest_of;
  /// False for a contract that binds without: a draft being tried, or one of version 0.2.
  bool needs_authorization = true;
  /// The digest of the authorized contract that assumptions were confirmed with, if there is one.
  std::string confirmed_with{};
  std::string worktree{};       ///< Git's name for it, and "" for the main one.
  std::string memory_folder{};  ///< Absolute. The built-in rule protects it.

  Records records() const { return Records(state); }
};

enum class Authorization { current, missing, changed };
Result<Authorization> authorization_of(const Contract& contract, Store& state);

enum class Freshness { fresh, missing, failed, redefined, expired, files_changed };
Result<Freshness> freshness_of(const Evidence& evidence, const Situation& situation);
/// One word for JSON.
std::string_view name_of(Freshness freshness);
/// What follows "evidence ID" in a sentence.
std::string_view phrase_for(Freshness freshness);

/// Whether its files are as they were when the owner authorized the contract.
Result<bool> still_holds(const Assumption& assumption, const Situation& situation);

}  // namespace babelci::guard
