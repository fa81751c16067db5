#include "box/contract/pointer.hpp"

namespace babelci::box {

std::vector<std::string> pointer_keys(std::string_view pointer) {
  std::vector<std::string> keys;
  for (std::size_t at = 0; at < pointer.size(); ++at) {
    if (pointer[at] == '/') {
      keys.emplace_back();
    } else if (pointer[at] == '~') {
      ++at;
      keys.back() += pointer[at] == '0' ? '~' : '/';
    } else {
      keys.back() += pointer[at];
    }
  }
  return keys;
}

std::string make_pointer(const std::vector<std::string>& keys) {
  std::string pointer;
  for (const std::string& key : keys) {
    pointer += '/';
    for (const char c : key) pointer += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
  }
  return pointer;
}

std::optional<std::vector<std::string>> keys_to(const json::Value& root, const json::Value* part) {
  if (&root == part) return std::vector<std::string>();
  for (const json::Value& item : root.items()) {
    if (auto keys = keys_to(item, part)) {
      keys->insert(keys->begin(), std::to_string(&item - root.items().data()));
      return keys;
    }
  }
  if (root.object() == nullptr) return std::nullopt;
  for (const auto& [key, member] : *root.object()) {
    if (auto keys = keys_to(member, part)) {
      keys->insert(keys->begin(), key);
      return keys;
    }
  }
  return std::nullopt;
}

}  // namespace babelci::box
