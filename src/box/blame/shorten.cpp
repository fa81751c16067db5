#include "box/blame/shorten.hpp"

#include "box/blame/values.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::box {
namespace {

std::size_t start_of_character(std::string_view text, std::size_t at) {
  while (at > 0 && at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80) --at;
  return at;
}

json::Value with_short_strings(const json::Value& value, std::size_t limit) {
  if (value.string() != nullptr) return shorten_text(value.text(), limit);
  if (value.array() != nullptr) {
    json::Array items;
    for (const json::Value& item : value.items()) items.push_back(with_short_strings(item, limit));
    return items;
  }
  if (value.object() == nullptr) return value;
  json::Object members;
  for (const auto& [key, member] : *value.object())
    members.append(key, with_short_strings(member, limit));
  return members;
}

}  // namespace

std::string shorten_text(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return std::string(text);
  const std::size_t head = start_of_character(text, limit / 2);
  const std::size_t tail = start_of_character(text, text.size() - limit / 2);
  const std::size_t left_out = utf8::length(text.substr(head, tail - head));
  return text::format("{} [… {} left out …] {}", text.substr(0, head),
                      text::count(left_out, "character"), text.substr(tail));
}

std::string shorten_json(const std::string& compact, std::size_t limit) {
  constexpr std::size_t shortest_string = 200;
  if (compact.size() <= limit) return compact;
  const json::Value value = recorded_value(compact);
  for (std::size_t each = limit * 9 / 10; each >= shortest_string; each /= 3) {
    std::string shortened = json::compact(with_short_strings(value, each));
    if (shortened.size() <= limit) return shortened;
  }
  return json::compact(shorten_text(compact, limit));
}

}  // namespace babelci::box
