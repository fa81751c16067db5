#pragma once

#include <string>
#include <string_view>

namespace babelci::report {

/// Terminal colour, or none. The text must be printable already.
class Style {
 public:
  Style() = default;
  static Style coloured() {
    Style style;
    style.colour_ = true;
    return style;
  }

  std::string good(std::string_view text) const { return paint("32", text); }
  std::string bad(std::string_view text) const { return paint("1;31", text); }
  std::string caution(std::string_view text) const { return paint("33", text); }
  std::string strong(std::string_view text) const { return paint("1", text); }
  std::string faint(std::string_view text) const { return paint("2", text); }

 private:
  std::string paint(std::string_view code, std::string_view text) const;

  bool colour_ = false;
};

}  // namespace babelci::report
