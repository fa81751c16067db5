#pragma once

#include <string>

#include "babelci/json.hpp"

namespace babelci::box {

/// A TypeScript type that takes every value that the schema does. What types cannot say is `any`.
std::string typescript_type(const json::Value& schema);

}  // namespace babelci::box
