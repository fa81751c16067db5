#include "front/mcp/screening.hpp"

#include <algorithm>
#include <charconv>

#include "core/text/text.hpp"
#include "front/mcp/rpc.hpp"

namespace babelci::mcp {
namespace {

using guard::Outcome;

/// Go's decoder matches keys whatever their case, and takes a long s for an s.
std::string folded(std::string_view key) {
  constexpr std::string_view long_s = "\xC5\xBF";
  constexpr std::size_t longer_than_any_key = 32;
  std::string lower = text::ascii_lower(key.substr(0, longer_than_any_key));
  for (std::size_t at = 0; (at = lower.find(long_s, at)) != std::string::npos;) {
    lower.replace(at, long_s.size(), "s");
  }
  return lower;
}

std::optional<std::string> lookalike_in(const json::Object& object,
                                        std::initializer_list<std::string_view> keys) {
  for (const json::Member& member : object) {
    const std::string key = folded(member.key);
    if (key != member.key && std::find(keys.begin(), keys.end(), key) != keys.end()) {
      return text::format(R"(some servers would read the key "{}" as "{}")", member.key, key);
    }
  }
  return std::nullopt;
}

std::string percent_decoded(std::string_view uri) {
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char byte = 0;
    const char* const digits = uri.data() + at + 1;
    const bool escaped = uri[at] == '%' && at + 2 < uri.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += escaped ? static_cast<char>(byte) : uri[at];
    if (escaped) at += 2;
  }
  return path;
}

void add_roots(const json::Value& result, std::vector<std::string>& folders) {
  constexpr std::string_view scheme = "file://";
  for (const json::Value& root : result["roots"].items()) {
    const std::string_view uri = root["uri"].text();
    const std::size_t path = uri.find('/', scheme.size());
    if (uri.starts_with(scheme) && path != std::string_view::npos) {
      folders.push_back(percent_decoded(uri.substr(path)));
    }
  }
}

/// Only these errors say that the tool never started. Others, such as a time-out, say nothing.
bool is_rejection(const json::Value& code) {
  constexpr Fault rejections[] = {Fault::parse,
                                  Fault::invalid_request,
                                  Fault::unknown_method,
                                  Fault::invalid_params,
                                  Fault::unsupported_version,
                                  Fault::missing_capability,
                                  Fault::needs_url_elicitation};
  return std::any_of(std::begin(rejections), std::end(rejections),
                     [&](Fault fault) { return code == json::Value(static_cast<int>(fault)); });
}

}  // namespace

bool is_call(const json::Value& message) {
  return folded(text::trim(message["method"].text())) == "tools/call";
}

std::optional<std::string> ambiguity_in(const json::Value& message) {
  if (message.object() == nullptr) return "it is not an object";
  if (auto found = lookalike_in(*message.object(), {"id", "method", "params"})) return found;
  if (has(message, "method") && message["method"].string() == nullptr) {
    return "its method is not a string";
  }
  if (is_call(message) && !is_id(message["id"]))
    return "a call needs an id that is a string or an integer";
  return std::nullopt;
}

std::optional<std::string> fault_in_params(const json::Value& message) {
  if (!is_call(message)) return std::nullopt;
  const json::Value& params = message["params"];
  if (params["name"].text().empty()) return "a call needs the tool's name";
  if (!params["arguments"].is_null() && params["arguments"].object() == nullptr) {
    return "a call's arguments must be an object";
  }
  return lookalike_in(*params.object(), {"name", "arguments"});
}

std::string key_of(const json::Value& id) {
  if (id.string() != nullptr) return '"' + *id.string();
  // A server in JavaScript answers with the nearest double.
  return id.number() != nullptr ? text::format("{}", id.number()->to_double() + 0.0) : "";
}

std::vector<std::string> roots_in(const json::Value& message) {
  std::vector<std::string> folders;
  add_roots(message["result"], folders);
  if (const json::Object* const responses = message["params"]["inputResponses"].object()) {
    for (const json::Member& response : *responses) add_roots(response.value, folders);
  }
  return folders;
}

Answer read_answer(const Outline& response) {
  const std::string_view written = response.text_of("result");
  if (const json::Value error = response.value_of("error"); !error.is_null()) {
    const bool rejected = (written.empty() || written == "null") && is_rejection(error["code"]);
    return {.outcome = rejected ? Outcome::failed : Outcome::unknown};
  }
  const Outline result(written);
  if (!written.starts_with('{') || result.count("isError") > 1) return {};
  const json::Value type = result.value_of("resultType");
  if (type.text() == "input_required") {
    return {.kind = Answer::Kind::needs_input, .handle = result.value_of("requestState")};
  }
  if (const json::Value task = result.value_of("task"); task["taskId"].string() != nullptr) {
    return {.kind = Answer::Kind::task, .handle = task["taskId"]};
  }
  if (type.text() == "task" && result.value_of("taskId").string() != nullptr) {
    if (const std::optional<Outcome> ended = outcome_of_task(result)) return {.outcome = *ended};
    return {.kind = Answer::Kind::task, .handle = result.value_of("taskId")};
  }
  if (!type.is_null() && type.text() != "complete") return {};
  if (result.text_of("isError") != "true") return {.outcome = Outcome::succeeded};
  return {.outcome = guard::outcome_of_error(result.text_of("content"))};
}

std::optional<Outcome> outcome_of_task(const Outline& task) {
  const json::Value status = task.value_of("status");
  if (status.text() == "cancelled") return Outcome::unknown;
  if (status.text() != "completed" && status.text() != "failed") return std::nullopt;
  if (task.count("result") + task.count("error") == 0) return std::nullopt;
  // A task holds its end as a response would. One that started has run, whatever the error.
  const Outcome outcome = task.count("error") == 0 ? read_answer(task).outcome : Outcome::unknown;
  return status.text() == "failed" && outcome == Outcome::succeeded ? Outcome::unknown : outcome;
}

}  // namespace babelci::mcp
