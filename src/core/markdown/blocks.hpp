#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Markdown as people write it for agents, reduced to blocks that keep their own words and lines.
namespace babelci::markdown {

struct Block {
  enum class Type { heading, paragraph, item, table_header, code, tag_end };

  Type type;
  std::size_t line;
  /// The author's own characters on one line, less bold marks and a leading check box. Code keeps
  /// its lines.
  std::string text{};
  int level = 0;  ///< A heading's. An opening tag such as `<constraints>` is a heading of level 0.
  bool is_bold = false;    ///< Whether all of it was bold.
  bool is_done = false;    ///< A ticked box, or struck through.
  bool is_open = false;    ///< A box that is not ticked.
  std::string language{};  ///< What a fence names.
  std::vector<Block> children{};
};

using Blocks = std::span<const Block>;

/// Parses with cmark-gfm. A table's rows become items. Comments and front matter are left out, and
/// a no-break space is a space.
std::vector<Block> read(std::string_view text);

/// What stands under the heading that `from` starts with. A heading's section ends at the next of
/// its rank, and a tag's at its closing tag.
Blocks section_of(Blocks from);

}  // namespace babelci::markdown
