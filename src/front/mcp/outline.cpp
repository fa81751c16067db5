#include "front/mcp/outline.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::mcp {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = text.find('"', opening + 1);
  while (at != none && (at - text.find_last_not_of('\\', at - 1)) % 2 == 0) {
    at = text.find('"', at + 1);
  }
  return at;
}

/// What stands between the commas of the outermost brackets, which must span the text.
std::vector<std::string_view> parts_of(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t depth = 1;
  std::size_t start = 1;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') at = closing_quote(text, at);
    if (at == none) break;
    if (letter == '{' || letter == '[') ++depth;
    if (letter == '}' || letter == ']') --depth;
    if (depth == 0 || (depth == 1 && letter == ',')) {
      parts.push_back(text::trim(text.substr(start, at - start)));
      start = at + 1;
    }
    if (depth == 0 && start == text.size()) return parts;
    if (depth == 0) break;
  }
  return {};
}

bool spells(std::string_view quoted, std::string_view key) {
  if (quoted.find('\\') == none) return quoted.substr(1, quoted.size() - 2) == key;
  const Result<json::Value> parsed = json::parse(quoted);
  return parsed && parsed->text() == key;
}

}  // namespace

Outline::Outline(std::string_view text) {
  text = text::trim(text);
  if (text.starts_with('[')) items_ = parts_of(text);
  if (!text.starts_with('{')) return;
  for (const std::string_view part : parts_of(text)) {
    const std::size_t key_end = part.starts_with('"') ? closing_quote(part, 0) : none;
    const std::size_t colon = part.find(':', key_end);
    if (colon == none) continue;
    members_.emplace_back(part.substr(0, key_end + 1), text::trim(part.substr(colon + 1)));
  }
}

std::size_t Outline::count(std::string_view key) const {
  const auto has_key = [&](const auto& member) { return spells(member.first, key); };
  return static_cast<std::size_t>(std::count_if(members_.begin(), members_.end(), has_key));
}

std::string_view Outline::text_of(std::string_view key) const {
  if (count(key) != 1) return {};
  const auto has_key = [&](const auto& member) { return spells(member.first, key); };
  return std::find_if(members_.begin(), members_.end(), has_key)->second;
}

json::Value Outline::value_of(std::string_view key) const {
  const std::string_view written = text_of(key);
  if (written.empty()) return {};
  Result<json::Value> parsed = json::parse(written);
  return parsed ? *std::move(parsed) : json::Value();
}

}  // namespace babelci::mcp
