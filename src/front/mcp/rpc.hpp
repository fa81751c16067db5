#pragma once

#include <string>
#include <string_view>

#include "babelci/json.hpp"

/// The JSON-RPC and MCP shapes that the server and the proxy share.
namespace babelci::mcp {

enum class Fault {
  parse = -32700,
  invalid_request = -32600,
  unknown_method = -32601,
  invalid_params = -32602,
  internal = -32603,
  missing_capability = -32021,
  unsupported_version = -32022,
  needs_url_elicitation = -32042,
};

inline constexpr std::string_view version_key = "io.modelcontextprotocol/protocolVersion";
inline constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";

/// Whether a request opened with `initialize`, or states its version itself.
enum class Style { handshake, stateless };
Style style_of(const json::Value& request);

/// A string or an integer.
bool is_id(const json::Value& value);
bool has(const json::Value& object, std::string_view key);

json::Value result_reply(const json::Value& id, json::Object result, Style style);
/// An `id` that is no id becomes null.
json::Value error_reply(const json::Value& id, Fault fault, std::string message,
                        json::Value data = {});
/// The answer to a line that the parser refused, under the request's id if one can be made out.
json::Value unreadable_reply(std::string_view line, const Error& error);

/// A tool's result that is one text.
json::Object text_result(std::string text, bool is_error);

std::string line_of(const json::Value& message);

/// The protocol revision that a connection speaks, as far as its messages have told.
class Revision {
 public:
  /// Takes it from a request's `_meta`, or from the params or the result of `initialize`.
  void follow(const json::Value& message);
  /// Where an error's id is unknown, JSON-RPC has null, and MCP since 2025-11-25 has no id.
  std::string line_of(json::Value reply) const;

 private:
  std::string date_;
};

}  // namespace babelci::mcp
