#pragma once

#include <cstdint>
#include <span>
#include <string_view>

/// The handoff contract as a table, which lets the reader go from parser events straight to the
/// typed model. schema/handoff.schema.json says the same, and a test holds the two together.
namespace babelci::shapes {

enum class Type : std::uint8_t {
  version,
  text,        ///< Fills a std::string.
  digest,      ///< Fills a std::string.
  commitment,  ///< A digest that sealing computes.
  flag,        ///< Fills a bool.
  binding,     ///< Fills a Binding.
  any,         ///< Fills a CanonicalValue.
  link,        ///< Fills a Link.
  record,      ///< Fills a struct, through `fields`.
  list,        ///< Fills a vector, through `append` and `item`.
};

enum class Presence : std::uint8_t { optional, required, required_once_sealed };

struct Field;

struct Shape {
  Type type;
  std::uint32_t longest = 0;
  bool may_be_empty = true;
  const Field* first_field = nullptr;
  std::size_t field_count = 0;
  const Shape* item = nullptr;
  /// Adds an item and gives its address. Unless `keep`, it replaces the items so far.
  void* (*append)(void* list, bool keep) = nullptr;

  std::span<const Field> fields() const;
};

struct Field {
  std::string_view key;
  Shape shape;
  Presence presence;
  /// The member's address in its struct. An optional member is engaged first.
  void* (*slot)(void* owner);
};

inline std::span<const Field> Shape::fields() const { return {first_field, field_count}; }

/// The shape of a whole document, which fills a Handoff.
const Shape& document();

}  // namespace babelci::shapes
