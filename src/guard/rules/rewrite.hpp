#pragma once

#include "guard/rules/pattern.hpp"
#include "guard/shell/reading.hpp"

namespace babelci::guard {

/// The whole lines that a write takes out of one file, and those that it puts in.
class Rewrite {
 public:
  Rewrite(const std::vector<shell::Change>& changes, const std::string& file,
          const shell::Workspace& workspace);

  /// The added lines that match. One that was there already, however it was indented, is none.
  std::vector<std::string_view> added(const std::string& pattern, Patterns& patterns) const;
  /// Whether fewer lines match afterwards.
  bool drops(const std::string& pattern, Patterns& patterns) const;

 private:
  void add_fragment(const shell::Change& change, std::string_view present);

  std::string before_;
  std::string after_;
  bool is_partial_ = false;
  /// The parts of changed lines that an edit leaves as they were.
  std::vector<std::string> untouched_;
};

}  // namespace babelci::guard
