#pragma once

#include "guard/rules/contract.hpp"

namespace babelci::guard {

/// `maybe`: it turns on something that is known only at run time.
enum class Match { no, maybe, yes };

/// A match that stops or conditions an action reads widely. One that permits it reads narrowly.
enum class Purpose { restrict, grant };

/// Whether a step runs the `command`, with one of the `any_arg`. With neither, any step does.
Match match_command(const Matcher& matcher, const shell::Step& step, Purpose purpose);

/// `make a b` as `make a` and `make b`. Empty for any other step.
std::vector<shell::Step> separate_targets(const shell::Step& step);

}  // namespace babelci::guard
