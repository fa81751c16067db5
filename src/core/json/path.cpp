#include "core/json/path.hpp"

#include <algorithm>
#include <charconv>

#include "core/json/spelling.hpp"
#include "core/text/text.hpp"

namespace babelci::json {
namespace {

std::string unescape_token(std::string_view token) {
  std::string key;
  for (std::size_t i = 0; i < token.size(); ++i) {
    key += token[i] != '~' ? token[i] : token[++i] == '0' ? '~' : '/';
  }
  return key;
}

const Value* find_item(const Array& items, std::string_view token) {
  std::size_t index = 0;
  const char* const last = token.data() + token.size();
  const auto [end, problem] = std::from_chars(token.data(), last, index);
  const bool well_formed =
      problem == std::errc() && end == last && (token[0] != '0' || token == "0");
  return well_formed && index < items.size() ? &items[index] : nullptr;
}

}  // namespace

std::string member_path(std::string_view parent, std::string_view key) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  };
  std::string path(parent);
  if (!key.empty() && std::all_of(key.begin(), key.end(), is_plain)) {
    return path.append(".").append(key);
  }
  path += '[';
  append_readable_string(path, key);
  return path + ']';
}

std::string item_path(std::string_view parent, std::size_t index) {
  return std::string(parent).append("[").append(std::to_string(index)).append("]");
}

bool is_pointer(std::string_view pointer) {
  for (std::size_t i = 0; i < pointer.size(); ++i) {
    if (pointer[i] != '~') continue;
    if (i + 1 == pointer.size() || (pointer[i + 1] != '0' && pointer[i + 1] != '1')) return false;
  }
  return pointer.empty() || pointer[0] == '/';
}

const Value* find_pointer(const Value& root, std::string_view pointer) {
  if (!is_pointer(pointer)) return nullptr;
  const Value* value = &root;
  if (pointer.empty()) return value;
  for (const std::string_view token : text::split(pointer.substr(1), '/')) {
    if (const Object* const members = value->object()) {
      value = members->find(unescape_token(token));
    } else {
      value = find_item(value->items(), token);
    }
    if (value == nullptr) break;
  }
  return value;
}

}  // namespace babelci::json
