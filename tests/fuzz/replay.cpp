// Runs files through the targets, without libFuzzer. A file's folder names its target.

#include <cstdio>
#include <exception>

#include "core/os/file.hpp"
#include "core/text/text.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {
namespace {

void replay(const std::string& path) {
  const std::vector<std::string_view> parts = text::split(path, '/');
  const Target* const target = target_named(parts.size() < 2 ? "" : parts[parts.size() - 2]);
  require(target != nullptr, "the file's folder names a target");
  std::string bytes = required(os::read_file(path), "the file reads");
  // Some targets choose a property by the size of the input.
  for (int turn = 0; turn < 4; ++turn, bytes += '\n') target->run(bytes);
}

}  // namespace
}  // namespace babelci::fuzz

int main(int count, char** words) {
  bool failed = count < 2;
  for (int at = 1; at < count; ++at) {
    try {
      babelci::fuzz::replay(words[at]);
    } catch (const std::exception& problem) {
      std::fprintf(stderr, "%s: %s\n", words[at], problem.what());
      failed = true;
    }
  }
  return failed ? 1 : 0;
}
