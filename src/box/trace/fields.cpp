#include "box/trace/fields.hpp"

#include <charconv>
#include <unordered_set>

#include "core/base/timestamp.hpp"
#include "core/crypto/sha256.hpp"
#include "core/json/mend.hpp"
#include "core/text/text.hpp"

namespace babelci::trace {
namespace {

using json::Value;

constexpr std::int64_t latest_time = 9'000'000'000'000'000'000;

std::string bare_id(const Value& id) {
  std::string digits = as_text(id);
  if (digits.starts_with("0x")) digits.erase(0, 2);
  constexpr std::size_t uuid_size = 36;
  if (digits.size() == uuid_size) std::erase(digits, '-');
  return digits;
}

TraceId hashed_id(const Value& id) {
  constexpr std::size_t digits = 32;
  return read_trace_id(crypto::sha256(as_text(id)).hex().substr(0, digits)).value();
}

/// 64-bit integers travel as strings. So do NaN and the infinities, which stay strings.
Value plain_number(const Value& written) {
  if (written.string() == nullptr) return written;
  Result<Value> parsed = json::parse(written.text());
  return parsed && parsed->number() != nullptr ? *std::move(parsed) : Value(written);
}

Error not_a_time(const Value& time) {
  return {text::format("{} is not a time", text::excerpt(json::compact(time), 40)),
          "Write times as ISO 8601, or as nanoseconds since 1970."};
}

std::optional<std::int64_t> recent_time(std::string_view count) {
  // A recent date has 10 digits of seconds, and 3 more for each finer unit.
  const std::size_t digits = count.substr(0, count.find('.')).size();
  if (digits < 10 || digits > 17 || count.find('e') != std::string_view::npos)
    return nanoseconds(count);
  if (digits < 12) return nanoseconds(count, 1'000'000'000);
  return nanoseconds(count, digits < 15 ? 1'000'000 : 1000);
}

void take_nested(const std::string& key, const Value& value, SpanBuilder& builder) {
  constexpr std::size_t longest_key = 200;
  if (builder.wants(key)) return builder.take(key, value);
  if (key.size() > longest_key) return;
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    if (value.items()[i].object() != nullptr)
      take_nested(text::format("{}.{}", key, i), value.items()[i], builder);
  }
  if (value.object() == nullptr) return;
  for (const json::Member& member : *value.object())
    take_nested(key + "." + member.key, member.value, builder);
}

}  // namespace

const Value& first_of(const Value& record, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (const Value& value = record[key]; !value.is_null()) return value;
    const std::size_t dot = key.find('.');
    if (dot == std::string_view::npos) continue;
    if (const Value& value = record[key.substr(0, dot)][key.substr(dot + 1)]; !value.is_null())
      return value;
  }
  return record[*keys.begin()];
}

TraceId any_trace_id(const Value& id) {
  if (id.is_null()) return {};
  const std::optional<TraceId> read = read_trace_id(bare_id(id));
  return read ? *read : hashed_id(id);
}

SpanId any_span_id(const Value& id) {
  if (id.is_null()) return 0;
  const std::optional<SpanId> read = read_span_id(bare_id(id));
  return read ? *read : hashed_id(id)[0];
}

std::optional<std::int64_t> nanoseconds(std::string_view count, std::int64_t unit) {
  std::int64_t whole = 0;
  const char* const last = count.data() + count.size();
  const auto [end, problem] = std::from_chars(count.data(), last, whole);
  if (count.empty() || (problem == std::errc() && end == last)) {
    return whole >= 0 && whole <= INT64_MAX / unit ? std::optional(whole * unit) : std::nullopt;
  }
  // Tools that pass numbers through a double write 1.7e+18.
  const Result<Value> parsed = json::parse(count);
  if (!parsed || parsed->number() == nullptr) return std::nullopt;
  const double rounded = parsed->number()->to_double() * static_cast<double>(unit);
  if (rounded < 0 || rounded > static_cast<double>(latest_time)) return std::nullopt;
  return static_cast<std::int64_t>(rounded);
}

Result<std::int64_t> any_time(const Value& time) {
  if (time.is_null()) return 0;
  if (time.items().size() == 2) {
    const auto seconds = nanoseconds(as_text(time.items()[0]), 1'000'000'000);
    const auto rest = nanoseconds(as_text(time.items()[1]));
    if (seconds && rest && *rest <= latest_time - *seconds) return *seconds + *rest;
  } else if (const auto count = recent_time(as_text(time))) {
    return *count;
  } else if (const std::optional<Moment> moment = read_timestamp(time.text())) {
    if (moment->start_us >= 0 && moment->start_us < latest_time / 1000)
      return moment->start_us * 1000;
  }
  return not_a_time(time);
}

Result<std::int64_t> end_after(std::int64_t start, const Value& microseconds) {
  if (microseconds.is_null()) return start;
  const auto length = nanoseconds(as_text(microseconds), 1000);
  if (length && *length <= latest_time - start) return start + *length;
  return Error{text::format("the duration {} is no count of microseconds",
                            text::excerpt(json::compact(microseconds), 40)),
               "Export the trace again, from the query API or as OTLP."};
}

std::optional<bool> is_error_code(std::string_view code) {
  if (code.ends_with(".0")) code.remove_suffix(2);
  const std::string lower = text::ascii_lower(code.substr(code.find_last_of("._") + 1));
  if (lower == "2" || lower == "error") return true;
  if (lower == "0" || lower == "1" || lower == "unset" || lower == "ok") return false;
  return std::nullopt;
}

Value plain_value(const Value& any_value) {
  if (any_value.object() == nullptr) return any_value;
  for (const auto& [type, value] : *any_value.object()) {
    if (value.is_null()) continue;
    if (type.starts_with("int") || type.starts_with("double")) return plain_number(value);
    if (type.starts_with("kvlist")) return attribute_object(value["values"]);
    if (type.starts_with("array")) {
      json::Array items;
      for (const Value& item : value["values"].items()) items.push_back(plain_value(item));
      return items;
    }
    if (type.starts_with("string") || type.starts_with("bool") || type.starts_with("bytes")) {
      return value;
    }
  }
  return {};
}

json::Object attribute_object(const Value& attributes) {
  if (attributes.object() != nullptr) return *attributes.object();
  json::Object members;
  std::unordered_set<std::string_view> seen;
  for (const Value& pair : attributes.items()) {
    const std::string_view key = pair["key"].text();
    if (seen.insert(key).second) members.append(std::string(key), plain_value(pair["value"]));
  }
  return members;
}

void take_attributes(const Value& attributes, SpanBuilder& builder) {
  if (attributes.string() != nullptr) {
    const Result<Value> parsed = json::parse_mended(attributes.text());
    if (parsed && parsed->string() == nullptr) take_attributes(*parsed, builder);
    return;
  }
  for (const Value& pair : attributes.items()) {
    const std::string_view key = pair["key"].text();
    if (builder.wants(key)) builder.take(key, plain_value(pair["value"]));
  }
  if (attributes.object() == nullptr) return;
  for (const auto& [key, value] : *attributes.object()) take_nested(key, value, builder);
}

}  // namespace babelci::trace
