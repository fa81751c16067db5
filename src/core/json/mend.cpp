#include "core/json/mend.hpp"

#include <charconv>

#include "core/json/split.hpp"

namespace babelci::json {
namespace {

constexpr std::size_t escape_size = 6;

/// The code unit of a `\uXXXX` at the start of the text, or 0.
unsigned escaped_unit(std::string_view text) {
  unsigned unit = 0;
  if (text.size() >= escape_size && text.starts_with("\\u"))
    std::from_chars(text.data() + 2, text.data() + escape_size, unit, 16);
  return unit;
}

/// The name of NaN or an infinity at the start of the text, or "".
std::string_view non_finite_at(std::string_view text) {
  for (const std::string_view name : {"NaN", "Infinity", "-Infinity"}) {
    if (text.starts_with(name)) return name;
  }
  return {};
}

}  // namespace

void replace_lone_surrogates(std::string& text) {
  const auto half_at = [&](std::size_t at) {
    return escaped_unit(std::string_view(text).substr(at)) & 0xFC00U;
  };
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    const unsigned half = half_at(at);
    if (half == 0xD800 && half_at(at + escape_size) == 0xDC00) {
      at += escape_size;
    } else if (half == 0xD800 || half == 0xDC00) {
      text.replace(at, escape_size, "\\ufffd");
    }
  }
}

std::string mend(std::string_view text) {
  std::string mended;
  mended.reserve(text.size());
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (const std::string_view name = non_finite_at(text.substr(at)); !name.empty()) {
      mended.append(text.substr(copied, at - copied)).append("\"").append(name).append("\"");
      at += name.size();
      copied = at;
    } else {
      at = text[at] == '"' ? end_of_string(text, at) : at + 1;
    }
  }
  mended += text.substr(copied);
  replace_lone_surrogates(mended);
  return mended;
}

bool is_non_finite(const Value& value) {
  return !value.text().empty() && non_finite_at(value.text()) == value.text();
}

Result<Value> parse_mended(std::string_view text) {
  Result<Value> strict = parse(text);
  if (strict) return strict;
  const std::string mended = mend(text);
  return mended == text ? std::move(strict) : parse(mended);
}

Value unquoted(Value value) {
  if (value.string() == nullptr) return value;
  Result<Value> spelt = parse_mended(value.text());
  return spelt ? *std::move(spelt) : std::move(value);
}

}  // namespace babelci::json
