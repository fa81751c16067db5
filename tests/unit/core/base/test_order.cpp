#include <algorithm>
#include <numeric>
#include <random>
#include <string>

#include "core/base/order.hpp"
#include "support/catch.hpp"

TEST_CASE("keys come in code point order, and equal ones as given", "[core/base]") {
  const std::size_t count = GENERATE(0U, 1U, 16U, 17U, 5000U);
  const std::string stem = GENERATE("", "a long stem that most keys share/");
  constexpr std::string_view bytes("\0a\x7F\xFF", 4);
  std::seed_seq seed{count};
  std::mt19937 random(seed);
  std::vector<std::string> texts(count);
  for (std::string& text : texts) {
    if (random() % 10 != 0) text = stem;
    for (auto size = random() % 12; size > 0; --size) text += bytes[random() % bytes.size()];
  }
  const std::vector<std::string_view> keys(texts.begin(), texts.end());

  std::vector<std::uint32_t> expected(count);
  std::iota(expected.begin(), expected.end(), 0U);
  std::stable_sort(expected.begin(), expected.end(),
                   [&](auto a, auto b) { return keys[a] < keys[b]; });
  CHECK(babelci::order_by(keys) == expected);
}
