#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace babelci::claims {

/// A map from keys to small numbers that keeps only each key's 64-bit hash. A look-up touches one
/// cache line, where comparing the keys themselves made long chains far slower than short ones.
class Fingerprints {
 public:
  std::optional<std::uint32_t> find(std::string_view key) const;
  /// The key's number, which is `fresh` for a new key. The reference lasts until the next call.
  std::uint32_t& at(std::string_view key, std::uint32_t fresh);
  std::uint32_t size() const { return size_; }

 private:
  struct Slot {
    std::uint64_t hash = 0;  ///< 0 when free.
    std::uint32_t number = 0;
  };

  std::size_t slot_of(std::uint64_t hash) const;
  void grow();

  std::vector<Slot> slots_ = std::vector<Slot>(32);
  std::uint32_t size_ = 0;
};

}  // namespace babelci::claims
