#pragma once

#include <map>
#include <string>

#include "babelci/json.hpp"

namespace babelci::box {

/// Each tool's own schema for its arguments, by its name. Null where none was given.
using ToolSchemas = std::map<std::string, json::Value>;

/// Adds the tools that a model was offered, in any provider's spelling.
void learn_tools(const std::string& definitions, ToolSchemas& tools);

/// Where the result is in a LangChain ToolMessage. Empty for any other value.
std::string pointer_to_tool_result(const json::Value& output);

}  // namespace babelci::box
