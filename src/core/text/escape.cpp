#include <algorithm>
#include <cctype>

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::text {
namespace {

bool is_unprintable(char32_t code) {
  const bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
  const bool breaks_or_reorders =
      (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return control || breaks_or_reorders || code == 0xFFFE || code == 0xFFFF;
}

/// Appends the first character of `text`, and returns the bytes that it took.
std::size_t append_printable(std::string& out, std::string_view text) {
  const utf8::Decoded next = utf8::decode(text);
  if (!next.valid) {
    out += text::format("\\x{:02x}", static_cast<unsigned>(static_cast<unsigned char>(text[0])));
  } else if (next.code == '\n') {
    out += "\\n";
  } else if (next.code == '\r') {
    out += "\\r";
  } else if (next.code == '\t') {
    out += "\\t";
  } else if (is_unprintable(next.code)) {
    out += text::format("\\u{:04x}", static_cast<unsigned>(next.code));
  } else {
    out += text.substr(0, next.size);
  }
  return next.size;
}

/// Whether the text starts with a runner's `::name`, which it would obey at the start of a line.
bool opens_command(std::string_view text) {
  return text.size() > 2 && text.starts_with("::") &&
         std::isalpha(static_cast<unsigned char>(text[2])) != 0;
}

/// Whether a bracket after this would open a command that GitHub, Azure Pipelines or TeamCity obeys
/// anywhere in a line.
bool leads_to_command(std::string_view before) {
  return before.ends_with("##") || before.ends_with("##vso") || before.ends_with("##teamcity");
}

}  // namespace

std::string printable(std::string_view text) {
  std::string out(text.substr(0, text.find_first_not_of(' ')));
  out.reserve(text.size());
  text.remove_prefix(out.size());
  if (opens_command(text)) out += '\\';
  while (!text.empty()) {
    if (text[0] == '[' && leads_to_command(out)) out += '\\';
    text.remove_prefix(append_printable(out, text));
  }
  return out;
}

std::string excerpt(std::string_view text, std::size_t limit) {
  const std::string_view kept = utf8::prefix(text, limit);
  return printable(kept) + (kept.size() < text.size() ? "…" : "");
}

std::string escape_markdown(std::string_view text) {
  constexpr std::string_view special = "\\`*_[]|~#!$";
  std::string out;
  for (const char c : printable(text)) {
    if (c == '<') {
      out += "&lt;";
    } else if (c == '>') {
      out += "&gt;";
    } else if (c == '&') {
      out += "&amp;";
    } else {
      if (special.find(c) != std::string_view::npos) out += '\\';
      out += c;
    }
  }
  return out;
}

std::string escape_markup(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    std::size_t taken = 1;
    switch (text[0]) {
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '&': out += "&amp;"; break;
      case '"': out += "&quot;"; break;
      case '\'': out += "&#39;"; break;
      case '\n':
      case '\t': out += text[0]; break;
      default: taken = append_printable(out, text);
    }
    text.remove_prefix(taken);
  }
  return out;
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           std::string_view("_-+=.,/:@%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  std::string out = "'";
  for (const char c : word) out += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return out + "'";
}

}  // namespace babelci::text
