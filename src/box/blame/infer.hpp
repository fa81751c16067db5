#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"

namespace babelci::box {

/// What the values seen at one place have in common. It keeps types and keys, and no value.
class Inferred {
 public:
  void add(const json::Value& value, std::size_t depth = 0);

  bool empty() const { return samples_ == 0; }
  /// A schema that every value added so far fits.
  json::Value schema() const;
  /// Adds a pointer for each key whose name suggests a personal value.
  void find_personal(std::vector<std::string>& keys, std::vector<std::string>& pointers) const;

 private:
  Inferred& child(const std::string& key);

  std::size_t samples_ = 0;
  std::size_t objects_ = 0;
  std::set<std::string_view> types_;
  bool negative_ = false;
  bool keys_are_data_ = false;
  std::map<std::string, std::size_t> members_;  ///< Each key's place in `children_`.
  std::vector<Inferred> children_;
  std::vector<Inferred> items_;  ///< One, or none.
};

}  // namespace babelci::box
