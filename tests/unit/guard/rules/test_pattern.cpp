#include "guard/rules/pattern.hpp"
#include "support/catch.hpp"

namespace babelci::test {

TEST_CASE("a pattern that passes for valid by its spelling is one that RE2 takes",
          "[guard/rules]") {
  const std::string_view signs[] = {"a", "\\", "b", "[", "]", "^", "-",
                                    "(", ")",  "?", ":", "*", "|", "{"};
  std::vector<std::string> patterns{""};
  for (std::size_t i = 0; patterns[i].size() < 4; ++i) {
    for (const std::string_view sign : signs) patterns.push_back(patterns[i] + std::string(sign));
  }
  std::vector<std::string> wrong;
  for (const std::string& pattern : patterns) {
    // The repeat in front is no plain spelling, and so RE2 is asked.
    if (guard::is_plainly_valid(pattern) && !guard::check_pattern("x{1}|" + pattern))
      wrong.push_back(pattern);
  }
  CAPTURE(wrong);
  CHECK(wrong.empty());
}

TEST_CASE("the usual patterns are checked without being compiled", "[guard/rules]") {
  for (const char* const pattern :
       {R"(console\.log\()", R"((?i)^\s*(?:todo|fixme)\b)", "[a-z_]+[^']*$"}) {
    CHECK(guard::is_plainly_valid(pattern));
  }
}

}  // namespace babelci::test
