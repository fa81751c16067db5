#pragma once

#include <array>
#include <forward_list>
#include <set>
#include <string>
#include <string_view>

namespace babelci::json {

/// The keys of one object. Small objects, which are nearly all, allocate nothing.
class KeySet {
 public:
  void clear() {
    used_ = 0;
    copies_.clear();
    if (!overflow_.empty()) overflow_.clear();
  }

  /// False when the key was there already. Its bytes must last until `clear`.
  bool insert(std::string_view key) {
    for (std::size_t i = 0; i < used_; ++i) {
      if (few_[i] == key) return false;
    }
    if (used_ == few_.size()) return overflow_.insert(key).second;
    few_[used_++] = key;
    return true;
  }

  bool insert_copy(std::string_view key) { return insert(copies_.emplace_front(key)); }

 private:
  std::array<std::string_view, 16> few_;
  std::size_t used_ = 0;
  std::set<std::string_view> overflow_;
  std::forward_list<std::string> copies_;
};

}  // namespace babelci::json
