#include "box/blame/tools.hpp"

#include "box/blame/values.hpp"
#include "core/json/mend.hpp"
#include "core/json/path.hpp"

namespace babelci::box {
namespace {

using json::Value;

void learn_tool(const Value& entry, ToolSchemas& tools) {
  Value tool = json::unquoted(entry);
  for (const std::string_view wrapper : {"tool", "json_schema", "function"}) {
    if (!tool[wrapper].is_null()) tool = json::unquoted(tool[wrapper]);
  }
  if (tool["name"].text().empty()) return;
  Value& schema = tools[std::string(tool["name"].text())];
  for (const std::string_view key :
       {"inputSchema", "input_schema", "parameters", "parameters_json_schema"}) {
    if (schema.is_null()) schema = json::unquoted(tool[key]);
  }
}

}  // namespace

void learn_tools(const std::string& definitions, ToolSchemas& tools) {
  const Value list = recorded_value(definitions);
  for (const Value& entry : list.items()) learn_tool(entry, tools);
}

std::string pointer_to_tool_result(const Value& output) {
  for (const std::string_view place : {"/kwargs", "/output/kwargs", "/data", "/output", ""}) {
    const Value* const message = json::find_pointer(output, place);
    if (message != nullptr && !(*message)["tool_call_id"].is_null() &&
        !(*message)["content"].is_null()) {
      return std::string(place) + "/content";
    }
  }
  return {};
}

}  // namespace babelci::box
