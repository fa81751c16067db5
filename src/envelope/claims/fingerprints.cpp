#include "envelope/claims/fingerprints.hpp"

#include <utility>

namespace babelci::claims {
namespace {

std::uint64_t hash_of(std::string_view key) {
  // FNV-1a, which is as wide on every platform, with its high bits folded into the low ones.
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char c : key) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return (hash ^ hash >> 32U) | std::uint64_t{1} << 63U;
}

}  // namespace

std::size_t Fingerprints::slot_of(std::uint64_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  while (slots_[slot].hash != 0 && slots_[slot].hash != hash) slot = (slot + 1) & mask;
  return slot;
}

void Fingerprints::grow() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
    if (slot.hash != 0) slots_[slot_of(slot.hash)] = slot;
  }
}

std::optional<std::uint32_t> Fingerprints::find(std::string_view key) const {
  const Slot& slot = slots_[slot_of(hash_of(key))];
  return slot.hash == 0 ? std::nullopt : std::optional(slot.number);
}

std::uint32_t& Fingerprints::at(std::string_view key, std::uint32_t fresh) {
  if (size_ >= slots_.size() / 4 * 3) grow();
  const std::uint64_t hash = hash_of(key);
  Slot& slot = slots_[slot_of(hash)];
  if (slot.hash == 0) {
    slot = {hash, fresh};
    ++size_;
  }
  return slot.number;
}

}  // namespace babelci::claims
