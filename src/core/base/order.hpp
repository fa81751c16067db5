#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace babelci {

using TieBreak = std::function<bool(std::uint32_t, std::uint32_t)>;

/// The indices of `keys` in code point order. Equal keys go by `tie_break`, else as given.
std::vector<std::uint32_t> order_by(std::span<const std::string_view> keys,
                                    const TieBreak& tie_break = {});

/// Calls `visit` with the indices that share each key, in key order.
void for_each_group(std::span<const std::string_view> keys,
                    const std::function<void(std::span<const std::uint32_t>)>& visit);

/// One key for each item: a member, or what a function gives.
template <class Item, class Key>
std::vector<std::string_view> keys_of(const std::vector<Item>& items, Key key) {
  std::vector<std::string_view> keys;
  keys.reserve(items.size());
  for (const Item& item : items) keys.emplace_back(std::invoke(key, item));
  return keys;
}

}  // namespace babelci
