#include "front/mcp/rpc.hpp"

#include "core/base/cure.hpp"
#include "core/text/text.hpp"
#include "front/mcp/outline.hpp"

namespace babelci::mcp {

Style style_of(const json::Value& request) {
  const json::Value& meta = request["params"]["_meta"];
  const bool stateless = has(meta, version_key) || has(meta, capabilities_key) ||
                         request["method"].text() == "server/discover";
  return stateless ? Style::stateless : Style::handshake;
}

bool is_id(const json::Value& value) {
  return value.string() != nullptr || (value.number() != nullptr && value.number()->is_integer());
}

bool has(const json::Value& object, std::string_view key) {
  return object.object() != nullptr && object.object()->find(key) != nullptr;
}

json::Value result_reply(const json::Value& id, json::Object result, Style style) {
  if (style == Style::stateless) result.set("resultType", "complete");
  json::Object reply{{"jsonrpc", "2.0"}, {"id", id}};
  reply.append("result", std::move(result));
  return reply;
}

json::Value error_reply(const json::Value& id, Fault fault, std::string message, json::Value data) {
  json::Object error{{"code", static_cast<int>(fault)}, {"message", std::move(message)}};
  if (!data.is_null()) error.append("data", std::move(data));
  return json::Object{
      {"jsonrpc", "2.0"}, {"id", is_id(id) ? id : json::Value()}, {"error", std::move(error)}};
}

json::Value unreadable_reply(std::string_view line, const Error& error) {
  const Outline outline(line);
  // The id of an answer belongs to the other side's requests.
  const json::Value id = outline.count("method") > 0 ? outline.value_of("id") : json::Value();
  return error_reply(id, Fault::parse,
                     "babelci cannot read this message: " + with_cure({error.message, error.hint}));
}

json::Object text_result(std::string text, bool is_error) {
  const json::Value content = json::Object{{"type", "text"}, {"text", std::move(text)}};
  return {{"content", json::Array{content}}, {"isError", is_error}};
}

std::string line_of(const json::Value& message) { return json::compact(message) + '\n'; }

void Revision::follow(const json::Value& message) {
  for (const json::Value* const stated :
       {&message["params"]["_meta"][version_key], &message["params"]["protocolVersion"],
        &message["result"]["protocolVersion"]}) {
    if (!stated->text().empty()) date_ = stated->text();
  }
}

std::string Revision::line_of(json::Value reply) const {
  if (date_ >= "2025-11-25" && reply.object() != nullptr && reply["id"].is_null())
    reply.object()->erase("id");
  return mcp::line_of(reply);
}

}  // namespace babelci::mcp
