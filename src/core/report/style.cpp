#include "core/report/style.hpp"

#include "core/text/format.hpp"

namespace babelci::report {

std::string Style::paint(std::string_view code, std::string_view text) const {
  if (!colour_ || text.empty()) return std::string(text);
  return text::format("\x1b[{}m{}\x1b[0m", code, text);
}

}  // namespace babelci::report
