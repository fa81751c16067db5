#include "core/json/split.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::json {
namespace {

std::size_t end_of_object(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '{') ++depth;
    if (text[at] == '}' && --depth == 0) return at + 1;
    at = text[at] == '"' ? end_of_string(text, at) : at + 1;
  }
  return text.size();
}

/// Files that were joined with `cat` keep their byte order marks.
std::string_view skip_gap(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  text = text::trim(text);
  return text.starts_with(byte_order_mark) ? text::trim(text.substr(byte_order_mark.size())) : text;
}

}  // namespace

std::size_t end_of_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return std::min(at + 1, text.size());
}

std::vector<std::string_view> split_documents(std::string_view text, std::size_t most) {
  text = text::trim(text);
  const bool is_list = text.starts_with('[') && text.ends_with(']');
  if (is_list) text = text::trim(text.substr(1, text.size() - 2));
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const bool is_last = parts.size() == most || !text.starts_with('{');
    parts.push_back(text.substr(0, is_last ? text.size() : end_of_object(text)));
    text = skip_gap(text.substr(parts.back().size()));
    if (is_list && text.starts_with(',')) text = text::trim(text.substr(1));
  }
  return parts;
}

}  // namespace babelci::json
