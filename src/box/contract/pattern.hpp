#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "babelci/result.hpp"
#include "box/contract/backtracking.hpp"

namespace re2 {
class RE2;
}

namespace babelci::box {

/// A JavaScript regular expression, run by RE2 in linear time and constant stack. Only one with
/// look-around, back-references or Unicode properties that RE2 lacks goes to PCRE2.
class Pattern {
 public:
  static Result<Pattern> compile(std::string_view source);

  /// May throw TooCostly, if the pattern went to PCRE2.
  bool is_found_in(std::string_view text) const;
  const std::string& source() const { return source_; }

 private:
  std::string source_;
  std::shared_ptr<const re2::RE2> compiled_;
  std::optional<BacktrackingPattern> backtracking_;
};

}  // namespace babelci::box
