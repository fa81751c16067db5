#include "babelci/result.hpp"
#include "core/base/cure.hpp"
#include "core/text/text.hpp"

namespace babelci {

std::string describe(const Error& error) {
  std::string place = error.file;
  if (error.position.line != 0) {
    place += text::format("{}{}", place.empty() ? "line " : ":", error.position.line);
    if (error.position.column != 0) place += text::format(":{}", error.position.column);
  }
  if (!place.empty()) place += ": ";
  if (!error.where.empty() && error.where != "$") place += error.where + ": ";
  return text::printable(place + error.message);
}

std::string with_cure(const Error& error) {
  return describe(error) + (error.hint.empty() ? "." : ". " + text::printable(error.hint));
}

}  // namespace babelci
