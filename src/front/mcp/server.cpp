#include "front/mcp/server.hpp"

#include <algorithm>
#include <exception>

#include "babelci/version.hpp"
#include "core/base/cure.hpp"
#include "core/text/text.hpp"

namespace babelci::mcp {
namespace {

constexpr std::string_view stateless_version = "2026-07-28";
/// The newest first.
constexpr std::string_view handshake_versions[] = {"2025-11-25", "2025-06-18", "2025-03-26",
                                                   "2024-11-05"};
constexpr std::string_view version_with_batches = "2025-03-26";

constexpr std::string_view instructions =
    "babelci keeps this project's rules, decisions and facts from one agent to the next. Call "
    "brief before you start and after a compaction, and obey its MUSTs. Record what the next "
    "agent must know with the add tools, and finish with next. Ask guard_check before an action "
    "that is hard to undo.";

json::Value server_info() { return json::Object{{"name", "babelci"}, {"version", version()}}; }
json::Value capabilities() { return json::Object{{"tools", json::Object()}}; }

json::Value supported_versions() {
  json::Array versions;
  versions.emplace_back(stateless_version);
  versions.insert(versions.end(), std::begin(handshake_versions), std::end(handshake_versions));
  return versions;
}

bool is_handshake_version(std::string_view version) {
  return std::count(std::begin(handshake_versions), std::end(handshake_versions), version) > 0;
}

/// For results that depend only on the release.
json::Object cacheable(json::Object result, Style style) {
  constexpr int one_hour_ms = 3'600'000;
  if (style == Style::handshake) return result;
  result.set("ttlMs", one_hour_ms);
  result.set("cacheScope", "public");
  return result;
}

json::Object discovery() {
  return {{"supportedVersions", supported_versions()},
          {"capabilities", capabilities()},
          {"instructions", instructions},
          {"_meta", json::Object{{"io.modelcontextprotocol/serverInfo", server_info()}}}};
}

json::Object tool_list() {
  json::Array listed;
  for (const Tool& tool : tools()) listed.push_back(listing_of(tool));
  return {{"tools", std::move(listed)}};
}

std::optional<json::Value> refuse_stateless(const json::Value& request) {
  const json::Value& meta = request["params"]["_meta"];
  const std::string* const asked = meta[version_key].string();
  if (asked != nullptr && *asked != stateless_version && !is_handshake_version(*asked)) {
    return error_reply(request["id"], Fault::unsupported_version,
                       text::format("Protocol version {} is not supported.", text::excerpt(*asked)),
                       json::Object{{"supported", supported_versions()}, {"requested", *asked}});
  }
  if (asked != nullptr && meta[capabilities_key].object() != nullptr) return std::nullopt;
  return error_reply(request["id"], Fault::invalid_params,
                     text::format("params._meta needs the string {} and the object {}.",
                                  version_key, capabilities_key));
}

json::Object result_of(const Printed& printed, bool as_json) {
  Result<json::Value> data = as_json ? json::parse(printed.out) : Error();
  json::Object result = text_result(data ? json::compact(*data) : printed.out + printed.err,
                                    printed.exit != app::Exit::pass);
  if (data && !printed.err.empty()) {
    result.find("content")->array()->emplace_back(
        json::Object{{"type", "text"}, {"text", printed.err}});
  }
  if (data) {
    result.set("structuredContent", data->object() != nullptr
                                        ? *std::move(data)
                                        : json::Object{{"results", *std::move(data)}});
  }
  result.set("_meta", json::Object{{"babelci/exit", static_cast<int>(printed.exit)}});
  return result;
}

json::Object failure(const Error& error) {
  return result_of({app::Exit::could_not_check, "", "babelci: " + with_cure(error) + "\n"}, false);
}

}  // namespace

std::string Server::answer(std::string_view line) {
  if (text::trim(line).empty()) return {};
  const Result<json::Value> message = json::parse(line);
  if (!message) return revision_.line_of(unreadable_reply(line, message.error()));
  revision_.follow(*message);
  if (!takes_batches_ || message->items().empty()) {
    const std::optional<json::Value> reply = reply_to(*message);
    if (!reply) return {};
    revision_.follow(*reply);
    return revision_.line_of(*reply);
  }
  json::Array replies;
  for (const json::Value& item : message->items()) {
    if (std::optional<json::Value> reply = reply_to(item)) replies.push_back(std::move(*reply));
  }
  return replies.empty() ? "" : line_of(std::move(replies));
}

std::optional<json::Value> Server::reply_to(const json::Value& message) {
  const json::Value& id = message["id"];
  if (!has(message, "method") && (has(message, "result") || has(message, "error"))) {
    return std::nullopt;
  }
  if (message["jsonrpc"].text() != "2.0" || message["method"].string() == nullptr) {
    return error_reply(id, Fault::invalid_request,
                       R"(A request is one object, with "jsonrpc": "2.0" and a "method".)");
  }
  // Each request is answered before the next line is read, so a cancellation comes too late.
  if (!has(message, "id")) return std::nullopt;
  if (!is_id(id))
    return error_reply(id, Fault::invalid_request, "An id is a string or an integer.");
  try {
    return serve(message);
  } catch (const std::exception& broken) {
    return error_reply(
        id, Fault::internal,
        text::format("Internal error in babelci: {}.", text::excerpt(broken.what())));
  }
}

json::Value Server::serve(const json::Value& request) {
  const json::Value& id = request["id"];
  const json::Value& params = request["params"];
  const std::string_view method = request["method"].text();
  if (!params.is_null() && params.object() == nullptr) {
    return error_reply(id, Fault::invalid_params, "params must be an object.");
  }
  if (method == "initialize") return result_reply(id, initialize(params), Style::handshake);
  const Style style = style_of(request);
  if (style == Style::stateless) {
    if (std::optional<json::Value> refusal = refuse_stateless(request)) return std::move(*refusal);
  }
  if (method == "tools/call") return call(request);
  if (method == "server/discover") return result_reply(id, cacheable(discovery(), style), style);
  if (method == "ping" && style == Style::handshake) return result_reply(id, {}, style);
  if (method != "tools/list") {
    return error_reply(id, Fault::unknown_method,
                       text::format("There is no method {}.", text::excerpt(method)));
  }
  if (!params["cursor"].is_null()) {
    return error_reply(id, Fault::invalid_params, "The list has one page. Leave out the cursor.");
  }
  return result_reply(id, cacheable(tool_list(), style), style);
}

json::Object Server::initialize(const json::Value& params) {
  const std::string_view asked = params["protocolVersion"].text();
  takes_batches_ = asked == version_with_batches;
  return {{"protocolVersion", is_handshake_version(asked) ? asked : handshake_versions[0]},
          {"capabilities", capabilities()},
          {"serverInfo", server_info()},
          {"instructions", instructions}};
}

json::Value Server::call(const json::Value& request) {
  const json::Value& id = request["id"];
  const json::Value& name = request["params"]["name"];
  const json::Value& given = request["params"]["arguments"];
  if (name.string() == nullptr || (!given.is_null() && given.object() == nullptr)) {
    return error_reply(id, Fault::invalid_params,
                       R"(A call has a "name", and its "arguments" are an object.)");
  }
  const std::vector<Tool> offered = tools();
  const auto tool = std::find_if(offered.begin(), offered.end(),
                                 [&](const Tool& each) { return each.name() == name.text(); });
  if (tool == offered.end()) {
    return error_reply(
        id, Fault::invalid_params,
        text::format("There is no tool {}. The owner's commands run only in a terminal.",
                     text::excerpt(name.text())));
  }
  const json::Object nothing;
  Result<Invocation> invocation = bind(*tool, given.is_null() ? nothing : *given.object());
  if (!invocation) return result_reply(id, failure(invocation.error()), style_of(request));
  const bool as_json = invocation->arguments.has(app::json_flag.key());
  return result_reply(id, result_of(run_(*std::move(invocation)), as_json), style_of(request));
}

}  // namespace babelci::mcp
