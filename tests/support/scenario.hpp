#pragma once

#include <functional>
#include <random>

#include "babelci/expectation.hpp"

/// Handoffs for tests: the lab's, random ones, and every way to change one field.
namespace babelci::test {

/// The lab's clean handoff, with every optional key of the contract filled in.
Handoff full_handoff();
Expectation lab_expectation();
Handoff sealed(Handoff draft);

/// A draft that verifies once sealed. Names come from a small alphabet, so that sorting meets ties.
Handoff random_draft(std::mt19937& random);

/// Calls `visit` with the path and a mutable pointer to each value inside a fresh copy of the
/// document.
void for_each_value(const json::Value& document,
                    const std::function<void(const std::string& path, json::Value& copy,
                                             json::Value& value)>& visit);

}  // namespace babelci::test
