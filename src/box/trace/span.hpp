#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace babelci::trace {

using TraceId = std::array<std::uint64_t, 2>;
using SpanId = std::uint64_t;  ///< 0 stands for none.

/// What a span's kind and attributes say that it is.
enum class Role : std::uint8_t { unknown, server, client, database, model, agent, tool };

/// How a recorded text is to be read.
enum class Form : std::uint8_t {
  json_or_text,       ///< The JSON that it spells, or else the text itself.
  json_unless_empty,  ///< The same, from a convention that writes `{}` for no value.
  own,                ///< The same, from one of babelci's recorders.
  answer,             ///< A model's words: JSON only if it is an object or a list.
  text,
  redacted  ///< There is no text, since the recorder hid it.
};

/// What OpenInference writes in place of a value that it was told to hide.
inline constexpr std::string_view redaction = "__REDACTED__";

struct Attribute {
  std::string key;
  std::string text;

  bool operator==(const Attribute&) const = default;
};

/// One edge of a call, as the span recorded it.
struct Recorded {
  std::optional<std::string> text{};
  /// What the recorder found before it masked the value. Empty unless it did both.
  std::string verdict{};
  Form form = Form::json_or_text;

  bool operator==(const Recorded&) const = default;
};

/// The part of an OpenTelemetry span that boxes use.
struct Span {
  TraceId trace{};
  SpanId id = 0;
  SpanId parent = 0;
  std::int64_t start = 0;  ///< Nanoseconds since 1970.
  std::int64_t end = 0;
  bool error = false;
  Role role = Role::unknown;
  std::string name{};
  std::string service{};
  std::string message{};  ///< The status message, or else an exception's.
  std::string error_type{};
  std::string stack{};
  std::string callee{};           ///< The tool's or the agent's name, where a convention gives it.
  std::string_view callee_key{};  ///< The attribute that gave it.
  std::vector<std::string> subjects{};  ///< The ids of the person that the run is for.
  Recorded in{};
  Recorded out{};
  std::vector<Attribute> attributes{};  ///< Only those that were asked for.
  std::string tool_definitions{};  ///< Those offered to a model, as JSON, if they were asked for.

  const std::string* attribute(std::string_view key) const;
  void add_subject(std::string subject);

  bool operator==(const Span&) const = default;
};

/// Hex, in either case and perhaps without its leading zeros, or base64.
std::optional<TraceId> read_trace_id(std::string_view text);
std::optional<SpanId> read_span_id(std::string_view text);
std::string hex(TraceId id);
std::string hex(SpanId id);

std::uint64_t big_endian(std::string_view bytes);

struct Context {
  TraceId trace;
  SpanId span;
};

/// A W3C `traceparent`. Empty when it is malformed.
std::optional<Context> read_traceparent(std::string_view text);
std::string traceparent(const Context& context);

/// The spans of each trace, the earliest trace first.
std::vector<std::vector<const Span*>> by_trace(const std::vector<Span>& spans);

}  // namespace babelci::trace
