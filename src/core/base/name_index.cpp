#include "core/base/name_index.hpp"

#include <algorithm>
#include <utility>

namespace babelci {
namespace {

std::uint32_t hash_of(std::string_view name) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
}

}  // namespace

std::size_t NameIndex::slot_of(std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.number_plus_one == 0) return at;
    if (slot.hash == hash && names_[slot.number_plus_one - 1] == name) return at;
  }
}

void NameIndex::grow() {
  const std::size_t size = std::max<std::size_t>(16, slots_.size() * 4);
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
    if (slot.number_plus_one == 0) continue;
    std::size_t at = slot.hash & (size - 1);
    while (slots_[at].number_plus_one != 0) at = (at + 1) & (size - 1);
    slots_[at] = slot;
  }
}

std::uint32_t NameIndex::add(std::string_view name) {
  if (names_.size() * 2 >= slots_.size()) grow();
  const std::uint32_t hash = hash_of(name);
  Slot& slot = slots_[slot_of(name, hash)];
  if (slot.number_plus_one == 0) {
    names_.push_back(name);
    slot = {hash, static_cast<std::uint32_t>(names_.size())};
  }
  return slot.number_plus_one - 1;
}

std::uint32_t NameIndex::number_plus_one(std::string_view name) const {
  return slots_[slot_of(name, hash_of(name))].number_plus_one;
}

}  // namespace babelci
