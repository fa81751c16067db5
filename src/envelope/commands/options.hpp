#pragma once

#include "babelci/envelope.hpp"
#include "core/command/command.hpp"

namespace babelci::app {

/// In the order of envelope::Basis.
inline constexpr std::string_view claim_options[] = {
    "--verified", "--derived", "--reported", "--pattern-match", "--speculation", "--unknown"};

bool gives_claims(const Arguments& arguments);

/// The parts of an envelope that the options of `envelope new` give, with defaults for the rest.
Result<envelope::Envelope> envelope_from_options(const Arguments& arguments);

}  // namespace babelci::app
