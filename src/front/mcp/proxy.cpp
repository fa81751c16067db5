#include "front/mcp/proxy.hpp"

#include <algorithm>
#include <set>

#include "core/text/text.hpp"
#include "front/mcp/screening.hpp"

namespace babelci::mcp {
namespace {

using guard::Outcome;

bool is_request(const json::Value& message) {
  return has(message, "method") && !key_of(message["id"]).empty();
}

bool is_response(const Outline& message) {
  return message.count("result") + message.count("error") > 0;
}

json::Value not_passed_on(const json::Value& message, std::string_view why,
                          Fault fault = Fault::invalid_request) {
  return error_reply(has(message, "method") ? message["id"] : json::Value(), fault,
                     text::format("babelci guard proxy did not pass this on: {}.", why));
}

/// Stands in for an answer that cannot be passed on, so that the server does not wait for ever.
std::string lost_answer(std::string_view line) {
  const Outline outline(line);
  const json::Value id = outline.value_of("id");
  if (!is_response(outline) || !is_id(id)) return {};
  return line_of(
      error_reply(id, Fault::internal, "babelci guard proxy cannot read the client's answer."));
}

std::string retry_key(const std::string& essence, const json::Value& state) {
  return "input " + essence + json::canonical(state);
}

std::string task_key(const json::Value& id) { return "task " + json::canonical(id); }

/// In valid JSON a carriage return is white space, but some servers end a line at one.
std::string single_line(std::string_view line) {
  std::string passed(line);
  for (std::size_t at = 0; (at = passed.find('\r', at)) < passed.size() - 1;) passed[at] = ' ';
  passed += '\n';
  return passed;
}

/// The answer with one more text at the end of its content, and every other byte as it was.
std::string with_advice(std::string_view line, const Outline& answer, const std::string& advice) {
  std::string passed = std::string(line) + '\n';
  const std::string_view content = text::trim(Outline(answer.text_of("result")).text_of("content"));
  if (!content.starts_with('[')) return passed;
  const std::string item = json::compact(json::Object{{"type", "text"}, {"text", advice}});
  return passed.insert(static_cast<std::size_t>(&content.back() - line.data()),
                       (text::trim(content.substr(1)) == "]" ? "" : ",") + item);
}

}  // namespace

os::Traffic Proxy::from_client(const Result<std::string_view>& line) {
  if (!line) return {"", revision_.line_of(unreadable_reply("", line.error()))};
  if (text::trim(*line).empty()) return {};
  const Result<json::Value> message = json::parse(*line);
  if (!message) {
    return {lost_answer(*line), revision_.line_of(unreadable_reply(*line, message.error()))};
  }

  revision_.follow(*message);
  const json::Array& batch = message->items();
  std::optional<json::Value> refusal = batch.empty() ? refuse(*message) : refuse_batch(batch);
  if (!refusal && is_call(*message)) refusal = admit(*message);
  if (refusal) return {"", revision_.line_of(*refusal)};
  if (!is_call(*message)) note(*message);
  for (const json::Value& item : batch) note(item);
  return {single_line(*line), ""};
}

std::optional<json::Value> Proxy::refuse(const json::Value& message) const {
  if (const auto why = ambiguity_in(message)) return not_passed_on(message, *why);
  if (const auto why = fault_in_params(message)) {
    return not_passed_on(message, *why, Fault::invalid_params);
  }
  if (is_request(message) && requests_.contains(key_of(message["id"]))) {
    return not_passed_on(message, "its id belongs to a request that has not been answered");
  }
  return std::nullopt;
}

std::optional<json::Value> Proxy::refuse_batch(const json::Array& messages) const {
  std::set<std::string> ids;
  const auto is_unfit = [&](const json::Value& message) {
    return is_call(message) || refuse(message) ||
           (is_request(message) && !ids.insert(key_of(message["id"])).second);
  };
  if (std::none_of(messages.begin(), messages.end(), is_unfit)) return std::nullopt;
  constexpr std::string_view why =
      "its batch holds a tool call or a faulty message, so send each on a line of its own";
  json::Array replies;
  for (const json::Value& message : messages) {
    if (is_request(message)) replies.push_back(not_passed_on(message, why));
  }
  return replies.empty() ? not_passed_on({}, why) : json::Value(std::move(replies));
}

std::optional<json::Value> Proxy::admit(const json::Value& call) {
  for (std::string& folder : roots_in(call)) gatekeeper_.add_root(std::move(folder));
  const json::Value& params = call["params"];
  const guard::Action action{*params["name"].string(),
                             params["arguments"].is_null() ? json::Object() : params["arguments"]};
  const auto essence = [&] {
    return json::canonical(params["name"]) + json::canonical(action.input);
  };
  const bool is_retry = has(params, "inputResponses") || has(params, "requestState");
  const auto paused =
      is_retry ? paused_.find(retry_key(essence(), params["requestState"])) : paused_.end();

  Admission admission =
      gatekeeper_.admit(action, paused != paused_.end() ? &paused->second : nullptr);
  if (admission.refusal) {
    return result_reply(call["id"], text_result(std::move(*admission.refusal), true),
                        style_of(call));
  }
  Request request{.id = call["id"], .style = style_of(call), .is_call = true};
  request.resumes =
      paused != paused_.end() && admission.claim && admission.claim->id == paused->second.id;
  if (request.resumes) paused_.erase(paused);
  if (admission.claim) request.essence = essence();
  request.claim = std::move(admission.claim);
  request.advice = std::move(admission.advice);
  requests_.emplace(key_of(call["id"]), std::move(request));
  return std::nullopt;
}

void Proxy::note(const json::Value& message) {
  for (std::string& folder : roots_in(message)) gatekeeper_.add_root(std::move(folder));
  const std::string_view method = message["method"].text();
  if (is_request(message)) {
    Request request{.id = message["id"], .method = std::string(method)};
    if (method.starts_with("tasks/")) request.task = task_key(message["params"]["taskId"]);
    requests_.emplace(key_of(message["id"]), std::move(request));
  } else if (method == "notifications/cancelled") {
    // Its claim stays open: the tool may still be running, which a probe could not tell.
    const auto found = requests_.find(key_of(message["params"]["requestId"]));
    if (found != requests_.end() && !std::exchange(found->second.cancelled, true)) ++cancelled_;
  }
}

os::Traffic Proxy::from_server(std::string_view line) {
  if (!requests_.empty() || !paused_.empty()) {
    const Outline outline(line);
    if (outline.value_of("method").text().starts_with("notifications/tasks")) {
      const Outline task(outline.text_of("params"));
      follow_task(task_key(task.value_of("taskId")), task);
    }
    const std::string advice = take_answer(outline);
    for (const std::string_view item : outline.items()) take_answer(Outline(item));
    if (!advice.empty()) return {"", with_advice(line, outline, advice)};
  }
  return {"", std::string(line) + '\n'};
}

std::string Proxy::take_answer(const Outline& response) {
  // The server's own requests have ids of their own.
  if (!is_response(response)) return {};
  auto found = requests_.extract(key_of(response.value_of("id")));
  if (found.empty()) return {};
  if (found.mapped().cancelled) --cancelled_;
  std::string advice = std::move(found.mapped().advice);
  conclude(std::move(found.mapped()), response);
  return advice;
}

void Proxy::follow_task(const std::string& key, const Outline& task) {
  const std::optional<Outcome> outcome = outcome_of_task(task);
  if (!outcome) return;
  if (const auto claim = paused_.extract(key)) gatekeeper_.settle(claim.mapped(), *outcome);
}

void Proxy::conclude(Request request, const Outline& response) {
  if (request.method == "initialize")
    revision_.follow(json::Object{{"result", response.value_of("result")}});
  if (request.method == "tasks/get") follow_task(request.task, Outline(response.text_of("result")));
  // An error in fetching a task's result says nothing of the task.
  if (request.method == "tasks/result" && response.count("error") == 0) {
    if (auto task = paused_.extract(request.task)) request.claim = std::move(task.mapped());
  }
  if (!request.claim) return;
  const Answer answer = read_answer(response);
  if (answer.kind == Answer::Kind::needs_input) {
    paused_.emplace(retry_key(request.essence, answer.handle), std::move(*request.claim));
  } else if (answer.kind == Answer::Kind::task) {
    paused_.emplace(task_key(answer.handle), std::move(*request.claim));
  } else {
    // A tool that was interrupted, or a round of it that was rejected, may have done part.
    const bool unsure = answer.outcome == Outcome::failed &&
                        (request.cancelled || (request.resumes && response.count("error") > 0));
    gatekeeper_.settle(*request.claim, unsure ? Outcome::unknown : answer.outcome);
  }
}

os::Traffic Proxy::server_ended() {
  os::Traffic traffic;
  for (const auto& [key, request] : std::exchange(requests_, {})) {
    if (request.claim) gatekeeper_.settle(*request.claim, Outcome::unknown);
    if (request.cancelled) continue;
    const std::string lost = "babelci guard proxy: the server ended before it answered.";
    traffic.to_client += line_of(
        request.is_call
            ? result_reply(request.id,
                           text_result(lost + " Whether the call took effect is unknown.", true),
                           request.style)
            : error_reply(request.id, Fault::internal, lost));
  }
  for (const auto& [key, claim] : std::exchange(paused_, {})) {
    gatekeeper_.settle(claim, Outcome::unknown);
  }
  cancelled_ = 0;
  return traffic;
}

}  // namespace babelci::mcp
