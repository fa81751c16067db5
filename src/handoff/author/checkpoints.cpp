#include "handoff/author/checkpoints.hpp"

#include <cstdint>

#include "core/text/format.hpp"

namespace babelci::author {
namespace {

struct Counted {
  std::string stem;
  std::uint64_t number;
  std::size_t digits;
};

Counted split(std::string_view id) {
  constexpr std::size_t most_digits = 18;
  const std::size_t start = id.find_last_not_of("0123456789") + 1;
  const std::size_t digits = id.size() - start;
  if (digits == 0 || digits > most_digits) return {std::string(id) + "-", 1, 1};
  return {std::string(id.substr(0, start)), std::stoull(std::string(id.substr(start))), digits};
}

}  // namespace

std::string next_checkpoint(std::string_view id) {
  const Counted counted = split(id);
  return text::format("{}{:0{}}", counted.stem, counted.number + 1, counted.digits);
}

bool counts_on(std::string_view earlier, std::string_view later) {
  const Counted from = split(earlier);
  const Counted to = split(later);
  return from.stem == to.stem && from.number < to.number;
}

}  // namespace babelci::author
