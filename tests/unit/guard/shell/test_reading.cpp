#include "core/text/text.hpp"
#include "guard/shell/syntax.hpp"
#include "unit/guard/rules/world.hpp"

namespace babelci::test {
namespace {

/// Each step's words in brackets, then what it writes.
std::string steps_of(std::string_view script) {
  const FakeDisk disk;
  std::vector<std::string> lines;
  for (const shell::Step& step : shell::read(script, {"/p", "/p", "/home", disk}).steps) {
    std::string line;
    for (const shell::Arg& arg : step.argv) line += "[" + arg.spelling() + "]";
    for (const shell::Write& write : step.writes) line += ">" + shell::normalise(write.path);
    if (!line.empty()) lines.push_back(line);
  }
  return text::join(lines, " ");
}

}  // namespace

TEST_CASE("words expand as the shell's do", "[guard/shell]") {
  const std::pair<const char*, const char*> cases[] = {
      {R"(a 'b c' "d e"f g\ h '' "")", "[a][b c][d ef][g h][][]"},
      {R"(a "\$b \c \\" $'\101\u00e9\'')", R"([a][$b \c \][Aé'])"},
      {"x='1  2'; a $x \"$x\" ${x}3", "[a][1][2][1  2][1][23]"},
      {"x=; a $x \"$x\"", "[a][]"},
      {"a $u \"x$(b)\"", "[b] [a][$u][x$(b)]"},
      {"a {b,c}{1,2} '{d,e}' {} {f}", "[a][b1][b2][c1][c2][{d,e}][{}][{f}]"},
      {"a ~ ~/b '~' c~", "[a][/home][/home/b][~][c~]"},
      {"x=1; (x=2); x=3 b; a $x", "[b] [a][1]"},
      {"f() { shift; a \"$@\"; }; f 1 '2 3' 4", "[shift] [a][2 3][4]"},
      {"a 2>&1 1>b 3 >c", "[a][3]>/p/b>/p/c"},
      {"cd d > a && b > c", ">/p/a [cd][d] [b]>/p/d/c"},
      {"a\\\nb c\r\nd", "[ab][c] [d]"}};
  for (const auto& [script, expected] : cases) CHECK(steps_of(script) == expected);
}

TEST_CASE("a syntax error is named, and what came before it is kept", "[guard/shell]") {
  CHECK(shell::parse("a; if b; then c").error == "`fi` is missing");
  CHECK(shell::parse("a )").error == "`)` is out of place");
  CHECK(steps_of("a; b 'c") == "[a] [b][c]");
}

TEST_CASE("a loop of links ends", "[guard/shell]") {
  FakeDisk disk;
  disk.links = {{"/a", "b"}, {"/b", "/a"}};
  CHECK(shell::resolve("/a/x", disk) == "/a/x");
}

}  // namespace babelci::test
