#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace babelci {

/// Gives names dense numbers, in the order first seen. The names must outlive it.
/// One flat table: std::unordered_map's node per name made large graphs several times slower.
class NameIndex {
 public:
  /// The name's number, new or old.
  std::uint32_t add(std::string_view name);
  /// Inline, because it is asked for every object, and mostly of an empty table of aliases.
  std::optional<std::uint32_t> find(std::string_view name) const {
    const std::uint32_t found = slots_.empty() ? 0 : number_plus_one(name);
    return found == 0 ? std::nullopt : std::optional(found - 1);
  }
  bool contains(std::string_view name) const { return find(name).has_value(); }

  std::string_view name(std::uint32_t number) const { return names_[number]; }
  std::size_t size() const { return names_.size(); }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number_plus_one = 0;
  };

  std::size_t slot_of(std::string_view name, std::uint32_t hash) const;
  std::uint32_t number_plus_one(std::string_view name) const;
  void grow();

  std::vector<Slot> slots_;
  std::vector<std::string_view> names_;
};

}  // namespace babelci
