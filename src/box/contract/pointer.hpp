#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"

namespace babelci::box {

/// The keys of a well-formed JSON Pointer.
std::vector<std::string> pointer_keys(std::string_view pointer);
std::string make_pointer(const std::vector<std::string>& keys);

/// The keys that lead from `root` to `part`, which is known by its address.
std::optional<std::vector<std::string>> keys_to(const json::Value& root, const json::Value* part);

}  // namespace babelci::box
