#pragma once

#include <cstdint>

namespace babelci {

/// Who may run one of babelci's own commands while the guard is on.
enum class Audience : std::uint8_t {
  agent,   ///< Always allowed, even when the contract blocks by default.
  anyone,  ///< Judged as any other program is.
  owner,   ///< Never allowed to an agent.
};

}  // namespace babelci
