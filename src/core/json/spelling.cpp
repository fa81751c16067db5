#include "core/json/spelling.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "core/json/plain_run.hpp"
#include "core/text/utf8.hpp"

namespace babelci::json {
namespace {

void append_code_unit(std::string& out, char32_t unit) {
  out += "\\u";
  for (int shift = 12; shift >= 0; shift -= 4) out += "0123456789abcdef"[(unit >> shift) & 0xFU];
}

void append_escape(std::string& out, char32_t code) {
  switch (code) {
    case '"': out += "\\\""; return;
    case '\\': out += "\\\\"; return;
    case '\b': out += "\\b"; return;
    case '\f': out += "\\f"; return;
    case '\n': out += "\\n"; return;
    case '\r': out += "\\r"; return;
    case '\t': out += "\\t"; return;
    default: break;
  }
  if (code < 0x10000) return append_code_unit(out, code);
  append_code_unit(out, 0xD800 + ((code - 0x10000) >> 10U));
  append_code_unit(out, 0xDC00 + (code & 0x3FFU));
}

enum class Charset { ascii, utf8 };

void append_string(std::string& out, std::string_view text, Charset charset) {
  out += '"';
  while (!text.empty()) {
    const std::size_t run = plain_run(text);
    out.append(text.data(), run);
    if (run == text.size()) break;
    const utf8::Decoded next = utf8::decode(text.substr(run));
    // DEL and the C1 controls stay escaped, because a terminal may act on them.
    if (charset == Charset::utf8 && next.valid && next.code >= 0xA0) {
      out.append(text.data() + run, next.size);
    } else {
      append_escape(out, next.code);
    }
    text.remove_prefix(run + next.size);
  }
  out += '"';
}

/// `-1.5e3` as `-15e2`, which strtod reads alike in every locale.
std::string without_point(std::string_view number) {
  constexpr long long far_out_of_range = 1'000'000'000'000;
  std::string digits(number);
  const std::size_t point = digits.find('.');
  if (point == std::string::npos) return digits;
  const std::size_t mark =
      std::min(digits.find_first_not_of("0123456789", point + 1), digits.size());
  const bool has_exponent = digits[mark] == 'e' || digits[mark] == 'E';
  const long long exponent = has_exponent ? std::strtoll(&digits[mark + 1], nullptr, 10) : 0;
  const auto decimals = static_cast<long long>(mark - point - 1);
  return digits.erase(mark).erase(point, 1) + "e" +
         std::to_string(std::max(exponent, -far_out_of_range) - decimals);
}

}  // namespace

void append_canonical_string(std::string& out, std::string_view text) {
  append_string(out, text, Charset::ascii);
}

void append_readable_string(std::string& out, std::string_view text) {
  append_string(out, text, Charset::utf8);
}

std::string spell_double(double number) {
  if (!std::isfinite(number)) throw std::domain_error("JSON cannot hold NaN or an infinity");
  std::array<char, 32> buffer{};
  const char* const end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                                        std::chars_format::scientific)
                              .ptr;
  const std::string_view scientific(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
  const std::size_t mark = scientific.find('e');
  const long exponent = std::strtol(buffer.data() + mark + 1, nullptr, 10);
  if (exponent < -4 || exponent >= 16) return std::string(scientific);

  std::string digits;
  for (const char c : scientific.substr(0, mark)) {
    if (c != '-' && c != '.') digits += c;
  }
  const std::string sign = std::signbit(number) ? "-" : "";
  if (exponent < 0) {
    return sign + "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + digits;
  }
  const auto whole = static_cast<std::size_t>(exponent + 1);
  if (digits.size() <= whole) digits.resize(whole + 1, '0');
  return sign + digits.substr(0, whole) + "." + digits.substr(whole);
}

double read_double(std::string_view number) {
#ifdef __cpp_lib_to_chars  // libc++ reads only integers.
  double value = 0;
  // from_chars does not say which way it left the range.
  if (std::from_chars(number.data(), number.data() + number.size(), value).ec == std::errc())
    return value;
#endif
  return std::strtod(without_point(number).c_str(), nullptr);
}

}  // namespace babelci::json
