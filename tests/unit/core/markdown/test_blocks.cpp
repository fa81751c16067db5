#include "core/markdown/blocks.hpp"
#include "support/catch.hpp"

using namespace babelci;
using markdown::Block;

TEST_CASE("code keeps its characters, its language and its line", "[core/markdown]") {
  const std::vector<Block> blocks =
      markdown::read("Run:\n\n```Bash title\n[ -f a ] && make\nls\n```\n- ```\n  pwd\n  ```\n");
  REQUIRE(blocks.size() == 3);
  CHECK(blocks[1].type == Block::Type::code);
  CHECK(blocks[1].text == "[ -f a ] && make\nls\n");
  CHECK(blocks[1].language == "bash");
  CHECK(blocks[1].line == 4);
  CHECK(blocks[2].children.at(0).text == "pwd\n");
}

TEST_CASE("a section ends at the next heading of its rank, or at its tag", "[core/markdown]") {
  const std::vector<Block> blocks =
      markdown::read("## A\none\n### B\n<c>\n# two\n</c>\nthree\n## D\nfour\n");
  CHECK(markdown::section_of(blocks).back().text == "three");
  CHECK(markdown::section_of(markdown::Blocks(blocks).subspan(3)).size() == 1);
}
