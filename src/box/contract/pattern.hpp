#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "babelci/result.hpp"

namespace re2 {
class RE2;
}

namespace babelci::box {

/// A JavaScript regular expression, run by RE2 in linear time and constant stack.
class Pattern {
 public:
  /// Look-around and back-references are Errors.
  static Result<Pattern> compile(std::string_view source);

  bool is_found_in(std::string_view text) const;
  const std::string& source() const { return source_; }

 private:
  std::string source_;
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace babelci::box
