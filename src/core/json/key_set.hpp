#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>

namespace babelci::json {

/// The keys of one object. Small objects, which are nearly all, reuse their buffers.
class KeySet {
 public:
  void clear() {
    used_ = 0;
    if (!overflow_.empty()) overflow_.clear();
  }

  /// False when the key was there already.
  bool insert(std::string_view key) {
    for (std::size_t i = 0; i < used_; ++i) {
      if (few_[i] == key) return false;
    }
    if (used_ == few_.size()) return overflow_.emplace(key).second;
    few_[used_++] = key;
    return true;
  }

 private:
  std::array<std::string, 16> few_;
  std::size_t used_ = 0;
  std::set<std::string> overflow_;
};

}  // namespace babelci::json
