#pragma once

#include <cstdint>
#include <string>

#include "babelci/json.hpp"

/// For documents that are read as far as they are understood: a wrong type reads as nothing.
namespace babelci::json {

inline bool is_true(const Value& value) { return value.boolean() != nullptr && *value.boolean(); }

inline std::int64_t integer_of(const Value& value) {
  return value.number() != nullptr ? value.number()->to_integer().value_or(0) : 0;
}

inline std::string text_of(const Value& value) { return std::string(value.text()); }

}  // namespace babelci::json
