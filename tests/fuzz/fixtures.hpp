#pragma once

#include "babelci/verify.hpp"

namespace babelci::fuzz {

/// A sealed handoff with one item of each kind.
const Handoff& sample_handoff();
/// It pins every item of that handoff.
const Expectation& sample_expectation();

/// Renders a result in every format.
void require_presentable(const Verification& verification);

}  // namespace babelci::fuzz
