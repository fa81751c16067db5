#pragma once

#include "babelci/expectation.hpp"
#include "handoff/receipt/receipt.hpp"

/// Compares what was observed in the world with what a handoff says. The looking is the caller's.
namespace babelci::attest {

/// An Error for a regular expression that does not compile.
Status check_probe(const Probe& probe);

/// `observed` is the file's bytes or the command's output, or why there are none.
/// `stated` is the standing entry of the probe's object, or null when there is none.
receipt::Comparison compare_probe(const Probe& probe, const Result<std::string>& observed,
                                  const Object* stated);

receipt::Comparison compare_artifact(const Artifact& artifact, const Result<std::string>& digest);

}  // namespace babelci::attest
