// What libFuzzer calls. FUZZ_TARGET in the environment names the target.

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "mutate.hpp"
#include "targets.hpp"

namespace {

const babelci::fuzz::Target& chosen() {
  static const char* const name = std::getenv("FUZZ_TARGET");
  static const auto* const target = babelci::fuzz::target_named(name == nullptr ? "" : name);
  if (target != nullptr) return *target;
  std::fputs("Set FUZZ_TARGET to the name of a folder in tests/fuzz/seeds.\n", stderr);
  std::_Exit(2);
}

}  // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen().run({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  if (chosen().reads_json && seed % 5 != 0) {
    const std::optional<std::string> changed = babelci::fuzz::mutate_json(
        {reinterpret_cast<const char*>(data), size}, seed, LLVMFuzzerMutate);
    if (changed && changed->size() <= room) {
      std::copy(changed->begin(), changed->end(), data);
      return changed->size();
    }
  }
  return LLVMFuzzerMutate(data, size, room);
}
