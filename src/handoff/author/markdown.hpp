#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace babelci::author {

/// A block of a Markdown file, reduced to what `import` needs. Comments are left out, and so is
/// code that no colon leads to.
struct Block {
  enum class Type { heading, paragraph, item, table_header, tag_end };

  Type type;
  std::size_t line;
  /// The author's own characters on one line, less bold marks and a leading check box.
  std::string text{};
  int level = 0;  ///< A heading's. An opening tag such as `<constraints>` is a heading of level 0.
  bool is_bold = false;  ///< Whether all of it was bold.
  bool is_done = false;  ///< A ticked box, or struck through.
  std::vector<Block> children{};
};

/// Parses with cmark-gfm. A table's rows become items.
std::vector<Block> read_markdown(std::string_view text);

}  // namespace babelci::author
