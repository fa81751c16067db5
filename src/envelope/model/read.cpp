#include "envelope/model/read.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/timestamp.hpp"
#include "core/json/reader.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "envelope/model/names.hpp"

namespace babelci::envelope {
namespace {

using json::Node;

std::string_view found(const Node& node) {
  return node.present() ? json::type_name(node.value()) : "missing or null";
}

void demand_object(const Node& node) {
  if (node.value().object() != nullptr) return;
  node.fail(text::format("must be an object, but is {}", found(node)));
}

/// Parsed text is always UTF-8, but a built envelope may hold any bytes.
std::string text_of(const Node& node) {
  std::string read = node.text();
  if (utf8::find_invalid(read) != std::string::npos) node.fail("must be valid UTF-8");
  return read;
}

/// No rule reads a remark, so an empty one counts as absent.
std::optional<std::string> remark(const Node& node) {
  const bool is_empty = node.value().string() != nullptr && node.value().text().empty();
  return node.present() && !is_empty ? std::optional(text_of(node)) : std::nullopt;
}

/// Any value is allowed, as it is under a key that the protocol does not know.
std::optional<std::string> source_of(const Node& node) {
  const json::Value& value = node.value();
  if (!text::trim(value.text()).empty()) return text_of(node);
  const bool has_members = value.object() != nullptr && !value.object()->empty();
  if (has_members || !value.items().empty()) return json::compact(value);
  return std::nullopt;
}

double number_of(const Node& node, double lowest, double highest) {
  if (node.value().number() == nullptr) {
    node.fail(
        text::format("must be a number from {} to {}, but is {}", lowest, highest, found(node)));
    return 0;
  }
  return node.optional_number(lowest, highest).value_or(0);
}

/// Takes `2.0` for 2, and only numbers that JavaScript senders can count exactly.
std::optional<std::int64_t> whole_number(const json::Value& value) {
  constexpr double first_inexact = 9007199254740992.0;
  if (value.number() == nullptr) return std::nullopt;
  const double number = value.number()->to_double();
  if (std::abs(number) >= first_inexact || number != std::trunc(number)) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

template <class Enum>
Enum one_of(const Node& node, std::span<const std::string_view> names) {
  return static_cast<Enum>(node.choice(names));
}

bool is_known_version(std::string_view version) {
  constexpr std::string_view prefix = "babel/0.";
  return version.starts_with(prefix) && version.size() > prefix.size() &&
         version.find_first_not_of("0123456789", prefix.size()) == std::string_view::npos;
}

Meta read_meta(const Node& node) {
  demand_object(node);
  Meta meta{text_of(node["version"]), text_of(node["timestamp"]), text_of(node["sender"]),
            text_of(node["recipient"]), text_of(node["chain_id"])};
  if (!is_known_version(meta.version)) {
    node["version"].fail(text::format("\"{}\" is not a known version", text::excerpt(meta.version)),
                         "Write babel/0.2.");
  }
  if (!read_timestamp(meta.timestamp)) {
    node["timestamp"].fail(
        text::format("\"{}\" is not an ISO 8601 time", text::excerpt(meta.timestamp)),
        "Write it like 2026-03-01T10:00:00Z.");
  }
  const auto seq = whole_number(node.value()["seq"]);
  if (!seq) node["seq"].fail("must be a whole number below 2^53");
  meta.seq = seq.value_or(0);
  return meta;
}

Claim read_claim(const Node& node) {
  demand_object(node);
  const Node basis = node["basis"];
  return {text_of(node["assertion"]),
          number_of(node["score"], 0, 1),
          basis.present() ? one_of<Basis>(basis, basis_names) : Basis::unknown,
          whole_number(node.value()["id"]) ? node.value()["id"].number()->text : remark(node["id"]),
          remark(node["decay"]),
          source_of(node["source"])};
}

Affect read_affect(const Node& node) {
  demand_object(node);
  return {number_of(node["expansion"], -1, 1), number_of(node["activation"], -1, 1),
          number_of(node["certainty"], -1, 1)};
}

Ground read_ground(const Node& node) {
  demand_object(node);
  return {text_of(node["constraint"]), one_of<Authority>(node["authority"], authority_names),
          node["override"].flag()};
}

Trajectory read_trajectory(const Node& node) {
  demand_object(node);
  const Node prior = node["prior_handoffs"];
  Trajectory trajectory{text_of(node["pattern"]),
                        one_of<Direction>(node["direction"], direction_names),
                        remark(node["duration"]), whole_number(prior.value())};
  if (prior.present() && trajectory.prior_handoffs.value_or(-1) < 0) {
    prior.fail("must be a whole number, 0 or more");
  }
  return trajectory;
}

}  // namespace

Reading read_leniently(const json::Value& value) {
  // The envelope is invalid by then, and a problem is hundreds of times the size of a bad item.
  constexpr std::size_t most_problems = 1000;
  Reading reading{.seq = whole_number(value["meta"]["seq"])};
  Envelope& envelope = reading.envelope;
  Status status;
  // Keeps the problem of the part just read, so that the next part can record its own.
  const auto noted = [&](auto part) {
    if (!status) reading.problems.push_back(std::exchange(status, {}).error());
    return part;
  };
  const Node root(value, status);
  demand_object(root);
  if (!status) return {.problems = {status.error()}};

  envelope.meta = noted(read_meta(root["meta"]));
  envelope.intent = noted(one_of<Intent>(root["intent"], intent_names));
  const std::vector<Node> claims = root["confidence"].items();
  if (claims.empty()) root["confidence"].fail("must list at least one claim");
  for (const Node& claim : noted(std::span(claims))) {
    if (reading.problems.size() >= most_problems) break;
    envelope.claims.push_back(noted(read_claim(claim)));
  }
  envelope.audience = noted(one_of<Register>(root["register"], register_names));
  if (root["affect"].present()) envelope.affect = noted(read_affect(root["affect"]));
  for (const Node& ground : noted(root["grounds"].items())) {
    if (reading.problems.size() >= most_problems) break;
    envelope.grounds.push_back(noted(read_ground(ground)));
  }
  if (root["trajectory"].present()) {
    envelope.trajectory = noted(read_trajectory(root["trajectory"]));
  }
  envelope.payload = noted(text_of(root["payload"]));
  return reading;
}

Result<Envelope> read(const json::Value& value) {
  Reading reading = read_leniently(value);
  if (!reading.problems.empty()) return reading.problems.front();
  return std::move(reading.envelope);
}

Violation structure_violation(const Error& problem) {
  const std::string place = problem.where.empty() ? "" : problem.where + ": ";
  const std::string cure = problem.hint.empty() ? "" : " " + problem.hint;
  return {"STRUCT", place + problem.message + "." + cure, problem.where};
}

}  // namespace babelci::envelope
