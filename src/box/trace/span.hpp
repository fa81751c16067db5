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
enum class Role : std::uint8_t { unknown, server, client, database, agent, tool };

/// One edge of a call, as the span recorded it.
struct Recorded {
  std::optional<std::string> text{};  ///< JSON, or else plain text.
  /// What the recorder found before it masked the value. Empty unless it did both.
  std::string verdict{};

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
  std::string subject{};  ///< `enduser.id`.
  Recorded in{};
  Recorded out{};

  bool operator==(const Span&) const = default;
};

/// Hex, in either case and perhaps without its leading zeros, or base64.
std::optional<TraceId> read_trace_id(std::string_view text);
std::optional<SpanId> read_span_id(std::string_view text);
std::string hex(TraceId id);
std::string hex(SpanId id);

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
