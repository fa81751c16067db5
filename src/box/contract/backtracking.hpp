#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "babelci/result.hpp"

struct pcre2_real_code_8;

namespace babelci::box {

/// Thrown when a check would take more than its share of time.
struct TooCostly {};

/// A regular expression in PCRE2's syntax, for what cannot be matched in linear time.
class BacktrackingPattern {
 public:
  static Result<BacktrackingPattern> compile(const std::string& source);

  /// Throws TooCostly for a long text, or after too many steps.
  bool is_found_in(std::string_view text) const;

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace babelci::box
