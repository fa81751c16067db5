#include "core/base/embedded.hpp"

#include <stdexcept>
#include <string>

namespace babelci::embedded {

std::string_view file(std::string_view path) {
  for (const File& candidate : files()) {
    if (candidate.path == path) return candidate.bytes;
  }
  throw std::logic_error("not embedded: " + std::string(path));
}

}  // namespace babelci::embedded
