#include <string>
#include <string_view>

namespace babelci::test {

std::string source_path(std::string_view from_root) {
  return std::string(BABELCI_SOURCE_DIR "/").append(from_root);
}

std::string python_path() { return BABELCI_PYTHON; }

}  // namespace babelci::test
