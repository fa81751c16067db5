#include "box/contract/decimal.hpp"

#include <cstdint>

#include "core/text/format.hpp"

namespace babelci::box {

Decimal::Decimal(std::string_view spelling) {
  const std::size_t mark = spelling.find_first_of("eE");
  if (mark != std::string_view::npos) exponent_ = std::stol(std::string(spelling.substr(mark + 1)));
  bool in_fraction = false;
  for (const char c : spelling.substr(0, mark)) {
    if (c == '-') {
      sign_ = -1;
    } else if (c == '.') {
      in_fraction = true;
    } else {
      if (c != '0' || !digits_.empty()) digits_ += c;
      if (in_fraction) --exponent_;
    }
  }
  for (; digits_.ends_with('0'); digits_.pop_back()) ++exponent_;
  if (digits_.empty()) exponent_ = sign_ = 0;
}

int Decimal::compare(const Decimal& other) const {
  if (sign_ != other.sign_) return sign_ - other.sign_;
  const long magnitude = exponent_ + static_cast<long>(digits_.size());
  const long other_magnitude = other.exponent_ + static_cast<long>(other.digits_.size());
  if (magnitude != other_magnitude) return magnitude < other_magnitude ? -sign_ : sign_;
  if (digits_ == other.digits_) return 0;
  return digits_ < other.digits_ ? -sign_ : sign_;
}

bool Decimal::can_divide() const { return sign_ > 0 && digits_.size() <= 18; }

bool Decimal::is_multiple_of(const Decimal& divisor) const {
  if (digits_.empty()) return true;
  if (exponent_ < divisor.exponent_) return false;
  const std::uint64_t modulus = std::stoull(divisor.digits_);
  std::uint64_t rest = 0;
  for (const char digit : digits_)
    rest = (rest * 10 + static_cast<unsigned>(digit - '0')) % modulus;
  for (long zeros = exponent_ - divisor.exponent_; zeros > 0 && rest != 0; --zeros) {
    rest = rest * 10 % modulus;
  }
  return rest == 0;
}

std::string Decimal::normal_form() const {
  return text::format("{}{}e{}", sign_ < 0 ? "-" : "", digits_, exponent_);
}

}  // namespace babelci::box
