#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"

/// Ways to name a place in a document: `$.objects[2].kind` in messages, JSON Pointer in files.
namespace babelci::json {

std::string member_path(std::string_view parent, std::string_view key);
std::string item_path(std::string_view parent, std::size_t index);

/// Where each path is in the text. A path that is absent gets its nearest ancestor's position.
/// It costs a second parse, so that the first need not track positions.
std::vector<Position> locate(std::string_view text, std::span<const std::string> paths);

/// Whether `pointer` is a well-formed JSON Pointer (RFC 6901).
bool is_pointer(std::string_view pointer);

/// The value that a JSON Pointer names, or null.
const Value* find_pointer(const Value& root, std::string_view pointer);

}  // namespace babelci::json
