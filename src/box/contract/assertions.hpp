#pragma once

#include <functional>

#include "babelci/json.hpp"
#include "box/contract/keywords.hpp"

/// The keywords that judge a value with no other schema.
namespace babelci::box {

using ValueTest = std::function<bool(const json::Value&)>;

/// Empty for any other keyword. `argument` has the form that the keyword takes, and must outlive
/// the test.
Result<ValueTest> assertion(Check check, const json::Value& argument);

bool has_keys(const json::Object& object, const json::Array& keys);

}  // namespace babelci::box
