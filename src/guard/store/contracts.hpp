#pragma once

#include <optional>
#include <string>

#include "core/command/input.hpp"
#include "core/os/memory.hpp"
#include "guard/rules/authority.hpp"
#include "guard/rules/records.hpp"

/// Gathers the facts that decide which of a project's contracts are in force.
namespace babelci::app {

inline constexpr std::string_view contract_file = "intent.json";

struct Contracts {
  guard::Footing footing = guard::Footing::none;
  Source source{};  ///< The file, if it could be read at all.
  std::optional<guard::Contract> on_disk{};
  std::optional<Error> damage{};  ///< Why the file is no contract.
  /// Beside a file that is not authorized: the last authorized contract, or else HEAD's.
  std::optional<guard::Contract> trusted{};
  json::Value trusted_text{};
  bool trusted_is_authorized = false;
};

Result<Contracts> load_contracts(const os::Project& project, const os::Memory& memory,
                                 const guard::Records& records, bool may_lock_out);

/// In a clone where nothing is authorized, keeps HEAD's contract. It spares later calls the asking
/// of git, and stays in force on a branch that has none.
void remember_heads_contract(const os::Memory& memory, const Contracts& contracts);
Status forget_heads_contract(const os::Memory& memory);

}  // namespace babelci::app
