#include <string>
#include <string_view>
#include <vector>

#include "front/cli/dispatch.hpp"

int main(int argc, char** argv) {
  if (argc < 1) return static_cast<int>(babelci::app::Exit::could_not_check);
  const std::vector<std::string> words = babelci::cli::words_for(argv[0], {argv + 1, argv + argc});
  auto console = babelci::os::Console::standard();
  return static_cast<int>(babelci::cli::dispatch(words, console));
}
