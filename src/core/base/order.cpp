#include "core/base/order.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace babelci {
namespace {

/// A key's first eight distinguishing bytes, so that sorting seldom leaves this compact array.
struct [[gnu::packed]] Entry {
  std::uint64_t head;
  std::uint32_t index;
};

std::size_t common_prefix(std::span<const std::string_view> keys) {
  constexpr std::size_t lead = 32;
  std::string_view shared = keys.front();
  for (std::size_t at = 0; at < keys.size(); ++at) {
    // This is the first look at each key in a while, so most would have to be waited for.
    if (at + lead < keys.size()) __builtin_prefetch(keys[at + lead].data());
    const std::string_view key = keys[at];
    if (key.starts_with(shared)) continue;
    const auto end = std::mismatch(shared.begin(), shared.end(), key.begin(), key.end()).first;
    shared = shared.substr(0, static_cast<std::size_t>(end - shared.begin()));
  }
  return shared.size();
}

std::uint64_t head_of(std::string_view rest) {
  std::uint64_t head = 0;
  for (std::size_t i = 0; i < sizeof(head); ++i) {
    head = head << 8U | (i < rest.size() ? static_cast<unsigned char>(rest[i]) : 0U);
  }
  return head;
}

constexpr int first_byte = 56;

/// Deals many entries into one pile for each value of the head's byte at `shift`, and sorts each
/// pile. Comparing them all would spend most of its time on branches that the processor
/// mispredicts.
template <class Less>
void sort_from(int shift, std::span<Entry> entries, std::vector<Entry>& spare,
               const Less& is_before) {
  constexpr std::size_t few = 16;
  if (entries.size() <= few || shift < 0)
    return std::sort(entries.begin(), entries.end(), is_before);
  const auto pile_of = [&](const Entry& entry) { return entry.head >> shift & 0xFFU; };
  std::array<std::uint32_t, 256> ends{};
  for (const Entry& entry : entries) ++ends[pile_of(entry)];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  spare.assign(entries.begin(), entries.end());
  for (const Entry& entry : spare) entries[ends[pile_of(entry)]++] = entry;
  for (std::size_t start = 0; const std::size_t end : ends) {
    if (end > start + 1)
      sort_from(shift - 8, entries.subspan(start, end - start), spare, is_before);
    start = end;
  }
}

std::vector<Entry> sorted_entries(std::span<const std::string_view> keys,
                                  const TieBreak& tie_break) {
  if (keys.empty()) return {};
  const std::size_t skipped = common_prefix(keys);
  std::vector<Entry> entries;
  entries.reserve(keys.size());
  for (const std::string_view key : keys) {
    entries.push_back({head_of(key.substr(skipped)), static_cast<std::uint32_t>(entries.size())});
  }
  const auto is_before = [&](const Entry& a, const Entry& b) {
    if (a.head != b.head) return a.head < b.head;
    if (const int order = keys[a.index].compare(keys[b.index]); order != 0) return order < 0;
    return tie_break ? tie_break(a.index, b.index) : a.index < b.index;
  };
  std::vector<Entry> spare;
  sort_from(first_byte, entries, spare, is_before);
  return entries;
}

std::vector<std::uint32_t> indices_of(const std::vector<Entry>& entries) {
  std::vector<std::uint32_t> order;
  order.reserve(entries.size());
  for (const Entry& entry : entries) order.push_back(entry.index);
  return order;
}

}  // namespace

std::vector<std::uint32_t> order_by(std::span<const std::string_view> keys,
                                    const TieBreak& tie_break) {
  return indices_of(sorted_entries(keys, tie_break));
}

void for_each_group(std::span<const std::string_view> keys,
                    const std::function<void(std::span<const std::uint32_t>)>& visit) {
  const std::vector<Entry> entries = sorted_entries(keys, {});
  const std::vector<std::uint32_t> order = indices_of(entries);
  const auto same_key = [&](const Entry& a, const Entry& b) {
    return a.head == b.head && keys[a.index] == keys[b.index];
  };
  for (std::size_t first = 0, last = 0; first < order.size(); first = last) {
    for (last = first + 1; last < order.size() && same_key(entries[first], entries[last]);) ++last;
    visit(std::span(order).subspan(first, last - first));
  }
}

}  // namespace babelci
