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
  /// Adds the value of one more call.
  void add(const json::Value& value) { add(value, 0, calls_ + 1); }

  /// A schema that every value added so far fits. From few calls it claims only types.
  json::Value schema() const { return schema(true); }
  /// Adds a pointer for each key whose name suggests a personal value.
  void find_personal(std::vector<std::string>& keys, std::vector<std::string>& pointers) const;

 private:
  void add(const json::Value& value, std::size_t depth, std::size_t call);
  json::Value schema(bool is_whole_value) const;
  json::Value type_claim(bool is_whole_value) const;
  Inferred& child(const std::string& key);

  std::size_t samples_ = 0;
  std::size_t objects_ = 0;
  std::size_t calls_ = 0;  ///< That had a value here. A list may give many samples in one.
  std::size_t last_call_ = 0;
  bool is_message_ = false;
  std::set<std::string_view> types_;
  bool negative_ = false;
  bool keys_are_data_ = false;
  std::map<std::string, std::size_t> members_;  ///< Each key's place in `children_`.
  std::vector<Inferred> children_;
  std::vector<Inferred> items_;  ///< One, or none.
};

}  // namespace babelci::box
