#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "babelci/json.hpp"
#include "box/trace/span_builder.hpp"

/// The parts of a span, in the many ways that JSON containers spell them.
namespace babelci::trace {

/// The first of these members that is not null. `a.b` is that key, or else `b` inside `a`.
const json::Value& first_of(const json::Value& record,
                            std::initializer_list<std::string_view> keys);

/// Hex, also with `0x` or a UUID's dashes, or base64. Any other id is hashed, and none gives zero.
TraceId any_trace_id(const json::Value& id);
SpanId any_span_id(const json::Value& id);

/// Nanoseconds, from ISO 8601, from `[seconds, nanoseconds]`, or from a count since 1970 in the
/// unit that makes it a recent date. None gives 0.
Result<std::int64_t> any_time(const json::Value& time);

/// A whole count of nanoseconds, from a number or a string that counts in `unit`s of them.
std::optional<std::int64_t> nanoseconds(std::string_view count, std::int64_t unit = 1);
/// The end of a span that took this many microseconds.
Result<std::int64_t> end_after(std::int64_t start, const json::Value& microseconds);

/// Whether a status code is that of an error. Empty for an unknown code.
std::optional<bool> is_error_code(std::string_view code);

/// The JSON value that an OTLP AnyValue stands for.
json::Value plain_value(const json::Value& any_value);

/// Attributes as an object, from one or from a list of `key` and `value`.
json::Object attribute_object(const json::Value& attributes);

/// Gives the builder each attribute. Nested objects stand for keys with dots, and a string for the
/// JSON in it.
void take_attributes(const json::Value& attributes, SpanBuilder& builder);

}  // namespace babelci::trace
