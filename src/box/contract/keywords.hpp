#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "babelci/json.hpp"

/// What each JSON Schema keyword takes, and how its failure is put in words.
namespace babelci::box {

using ValueTest = std::function<bool(const json::Value&)>;

/// The test for a keyword that valijson gets wrong or slow, and an empty one for the rest. It
/// compares numbers as doubles, truncates them for `multipleOf`, stops counting a string at a NUL,
/// is quadratic in `uniqueItems`, and runs patterns and formats on std::regex, which overflows
/// the stack on a long value.
Result<ValueTest> exact_test(std::string_view keyword, const json::Value& argument);

/// "must be at least 0". It quotes the contract and never the value, which may be personal.
std::string expectation(std::string_view keyword, const json::Value& argument,
                        const json::Value& value);

}  // namespace babelci::box
