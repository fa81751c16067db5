#pragma once

#include <string>
#include <string_view>

namespace babelci::box {

/// A JSON number, exactly as its digits say. Doubles would make two 64-bit ids equal, and 19.99
/// no multiple of 0.01.
class Decimal {
 public:
  explicit Decimal(std::string_view spelling);

  bool is_whole() const { return exponent_ >= 0; }
  /// Negative, zero or positive, as this is less than, equal to or more than `other`.
  int compare(const Decimal& other) const;
  /// Above zero, with at most 18 significant digits.
  bool can_divide() const;
  bool is_multiple_of(const Decimal& divisor) const;
  /// The same for equal numbers, such as 1 and 1.0.
  std::string normal_form() const;

 private:
  int sign_ = 1;
  std::string digits_;  ///< With no zero at either end. Empty for zero.
  long exponent_ = 0;
};

}  // namespace babelci::box
