// The field numbers are those of opentelemetry/proto/trace/v1/trace.proto and common.proto.

#include "box/trace/otlp_protobuf.hpp"

#include <algorithm>
#include <cmath>
#include <protozero/pbf_reader.hpp>
#include <unordered_set>

#include "core/base/limits.hpp"
#include "core/base/try.hpp"
#include "core/crypto/base64.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::trace {
namespace {

using json::Value;
using Message = protozero::pbf_reader;
using Wire = protozero::pbf_wire_type;

constexpr std::uint32_t bytes_field(unsigned tag) {
  return protozero::tag_and_type(tag, Wire::length_delimited);
}
constexpr std::uint32_t varint_field(unsigned tag) {
  return protozero::tag_and_type(tag, Wire::varint);
}
constexpr std::uint32_t fixed_field(unsigned tag) {
  return protozero::tag_and_type(tag, Wire::fixed64);
}

/// protozero throws, so the checks of this file do too. Both end in `read_protobuf`.
struct Malformed {
  std::string_view what;
};

std::string_view bytes_of(Message& message) {
  const protozero::data_view view = message.get_view();
  return {view.data(), view.size()};
}

/// Some SDKs cut a long string in the middle of a character.
std::string text_of(Message& message) { return utf8::replace_invalid(bytes_of(message)); }

/// Calls `visit` with each message under this tag.
template <class Visit>
void each_field(Message message, unsigned tag, Visit visit) {
  while (message.next(tag, Wire::length_delimited)) visit(message.get_message());
}

struct KeyValue {
  std::string key;
  Message value;
};

KeyValue key_value(Message message) {
  KeyValue pair;
  while (message.next()) {
    switch (message.tag_and_type()) {
      case bytes_field(1): pair.key = text_of(message); break;
      case bytes_field(2): pair.value = message.get_message(); break;
      default: message.skip();
    }
  }
  return pair;
}

Value any_value(Message message, std::size_t depth);

json::Object key_values(Message message, unsigned tag, std::size_t depth) {
  json::Object members;
  std::unordered_set<std::string> seen;
  each_field(message, tag, [&](Message field) {
    KeyValue pair = key_value(field);
    if (seen.insert(pair.key).second)
      members.append(std::move(pair.key), any_value(pair.value, depth));
  });
  return members;
}

/// As OTLP/JSON spells them.
Value double_value(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  return number;
}

Value any_value(Message message, std::size_t depth) {
  if (depth == limits::nesting / 2) throw Malformed{"a value nests deeper than the limit of 128"};
  while (message.next()) {
    switch (message.tag_and_type()) {
      case bytes_field(1): return text_of(message);
      case varint_field(2): return message.get_uint64() != 0;
      case varint_field(3): return message.get_int64();
      case fixed_field(4): return double_value(message.get_double());
      case bytes_field(5): {
        json::Array items;
        each_field(message.get_message(), 1,
                   [&](Message item) { items.push_back(any_value(item, depth + 1)); });
        return items;
      }
      case bytes_field(6): return key_values(message.get_message(), 1, depth + 1);
      case bytes_field(7): return crypto::base64_encode(bytes_of(message));
      default: message.skip();
    }
  }
  return {};
}

void read_attribute(Message message, SpanBuilder& builder) {
  const KeyValue pair = key_value(message);
  if (builder.wants(pair.key)) builder.take(pair.key, any_value(pair.value, 0));
}

void read_event(Message message, SpanBuilder& builder) {
  const json::Object attributes = key_values(message, 3, 0);
  builder.take_event(message.next(2, Wire::length_delimited) ? text_of(message) : "", attributes);
}

void read_status(Message message, Span& span) {
  while (message.next()) {
    switch (message.tag_and_type()) {
      case bytes_field(2):
        if (std::string said = text_of(message); !said.empty()) span.message = std::move(said);
        break;
      case varint_field(3): span.error = message.get_enum() == 2; break;
      default: message.skip();
    }
  }
}

SpanId span_id_of(Message& message) {
  const std::string_view bytes = bytes_of(message);
  if (!bytes.empty() && bytes.size() != sizeof(SpanId))
    throw Malformed{"a span id is not 8 bytes long"};
  return big_endian(bytes);
}

TraceId trace_id_of(Message& message) {
  const std::string_view bytes = bytes_of(message);
  if (bytes.size() != sizeof(TraceId)) throw Malformed{"a trace id is not 16 bytes long"};
  return {big_endian(bytes.substr(0, 8)), big_endian(bytes.substr(8))};
}

std::int64_t time_of(Message& message) {
  const std::int64_t time = message.get_sfixed64();
  if (time < 0) throw Malformed{"a time is after the year 2262"};
  return time;
}

Span read_span(Message message, SpanBuilder& builder) {
  Span& span = builder.span;
  while (message.next()) {
    switch (message.tag_and_type()) {
      case bytes_field(1): span.trace = trace_id_of(message); break;
      case bytes_field(2): span.id = span_id_of(message); break;
      case bytes_field(4): span.parent = span_id_of(message); break;
      case bytes_field(5): span.name = text_of(message); break;
      case varint_field(6):
        span.role = std::max(span.role, role_of_kind(std::to_string(message.get_enum())));
        break;
      case fixed_field(7): span.start = time_of(message); break;
      case fixed_field(8): span.end = time_of(message); break;
      case bytes_field(9): read_attribute(message.get_message(), builder); break;
      case bytes_field(11): read_event(message.get_message(), builder); break;
      case bytes_field(15): read_status(message.get_message(), span); break;
      default: message.skip();
    }
  }
  if (span.trace == TraceId{} || span.id == 0)
    throw Malformed{"a span has no id, so these may be logs or metrics"};
  return builder.finish();
}

Status read_resource_spans(Message group, const Wanted& wanted, std::vector<Span>& spans) {
  const std::size_t first = spans.size();
  SpanBuilder builder(wanted);
  constexpr unsigned scope_spans = 2;
  constexpr unsigned library_spans = 1000;  // Before OTLP 0.15.
  for (const unsigned tag : {scope_spans, library_spans}) {
    each_field(group, tag, [&](Message scope) {
      each_field(scope, 2, [&](Message span) { spans.push_back(read_span(span, builder)); });
    });
  }
  each_field(group, 1, [&](Message resource) {
    each_field(resource, 1, [&](Message attribute) { read_attribute(attribute, builder); });
  });
  return share_resource(builder.finish(), std::span(spans).subspan(first));
}

constexpr char first_tag = 0x0A;

/// The size of the length, and of gRPC's flag before it, that lead each request. 0 for none.
std::size_t header_size(std::string_view bytes) {
  constexpr unsigned char beyond_limit = 0x10;
  if (bytes.size() < 6 || static_cast<unsigned char>(bytes[0]) >= beyond_limit ||
      bytes[0] == first_tag)
    return 0;
  const bool fits = big_endian(bytes.substr(0, 4)) <= bytes.size() - 4;
  const bool is_grpc =
      bytes[0] == 0 && static_cast<unsigned char>(bytes[1]) < beyond_limit && bytes[5] == first_tag;
  if (bytes[4] == first_tag && bytes[0] == 0 && (fits || !is_grpc)) return 4;
  if (is_grpc) return 5;
  return bytes[4] == first_tag && fits ? 4 : 0;
}

/// Moves `at` to each part as it is read, so that an exception can be placed.
Status read_requests(std::string_view bytes, const Wanted& wanted, std::vector<Span>& spans,
                     std::size_t& at) {
  const std::size_t header = header_size(bytes);
  while (at < bytes.size()) {
    if (bytes.size() - at < header) throw protozero::end_of_buffer_exception();
    const std::size_t size =
        header == 0 ? bytes.size() : big_endian(bytes.substr(at + header - 4, 4));
    if (bytes.size() - at - header < size) throw protozero::end_of_buffer_exception();
    const std::size_t end = at + header + size;
    Message request(bytes.data() + at + header, size);
    while (request.next()) {
      if (request.tag_and_type() != bytes_field(1))
        throw Malformed{"it has a field that OTLP does not"};
      TRY(read_resource_spans(request.get_message(), wanted, spans));
      at = end - request.length();
    }
    at = end;
  }
  return {};
}

}  // namespace

bool is_protobuf(std::string_view bytes) {
  if (header_size(bytes) != 0) return true;
  // A line break and a brace are also a tag and a length, but JSON holds no control byte.
  const std::string_view start = bytes.substr(0, 4096);
  const auto is_control = [](char c) {
    return static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n' && c != '\r';
  };
  return start.size() > 1 && start[0] == first_tag && start[1] != 0 &&
         std::any_of(start.begin(), start.end(), is_control);
}

Status read_protobuf(std::string_view bytes, const Wanted& wanted, std::vector<Span>& spans) {
  std::size_t at = 0;
  std::string_view what;
  try {
    return read_requests(bytes, wanted, spans, at);
  } catch (const Malformed& malformed) {
    what = malformed.what;
  } catch (const protozero::end_of_buffer_exception&) {
    what = "it is cut off";
  } catch (const protozero::exception&) {
    what = "it is damaged";
  }
  return Error{text::format("cannot read the OTLP protobuf that starts at byte {}: {}", at, what),
               "Export the traces again, and write the bytes as they are, with nothing between the "
               "requests."};
}

}  // namespace babelci::trace
