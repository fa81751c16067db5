#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "babelci/result.hpp"

namespace re2 {
class RE2;
}

namespace babelci::guard {

/// Whether RE2 surely accepts the pattern, told from its spelling alone. A hook reads every rule at
/// every step, and compiling one pattern takes as long as the rest of a decision.
bool is_plainly_valid(std::string_view pattern);

/// An Error for a pattern that RE2 refuses.
Status check_pattern(std::string_view pattern);

/// Compiles each pattern when it is first used.
class Patterns {
 public:
  /// `^` and `$` hold at each line. A pattern that RE2 refuses is found nowhere.
  bool finds(const std::string& pattern, std::string_view text);

 private:
  std::map<std::string, std::shared_ptr<const re2::RE2>> compiled_;
};

}  // namespace babelci::guard
