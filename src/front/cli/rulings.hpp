#pragma once

#include "guard/rules/contract.hpp"
#include "guard/shell/reading.hpp"
#include "transcript/lab/sessions.hpp"
#include "transcript/model/past_calls.hpp"

/// The one place where the guard decides a transcript's calls.
namespace babelci::app {

/// Only what the contract itself forbids counts. Which branch was checked out at the time, and
/// whether evidence was fresh or an approval given, cannot be known. It may run on many threads.
transcript::Ruling ruling_on(transcript::PastCall call, const guard::Contract& contract,
                             shell::Surroundings surroundings);

/// Runs a session of the lab, under the lab's contract.
transcript::lab::SessionResult run_session_case(const transcript::lab::SessionCase& lab_case);

}  // namespace babelci::app
