#pragma once

#include "guard/rules/contract.hpp"

namespace babelci::guard {

/// `maybe`: it turns on something that is known only at run time.
enum class Match { no, maybe, yes };

/// A match that stops or conditions an action reads widely. One that permits it reads narrowly.
enum class Purpose { restrict, grant };

/// Whether a step runs the rule's `command`, with one of its `any_arg`.
Match match_command(const Rule& rule, const shell::Step& step, Purpose purpose);

}  // namespace babelci::guard
