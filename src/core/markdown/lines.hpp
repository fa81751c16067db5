#pragma once

#include "core/markdown/blocks.hpp"

namespace babelci::markdown {

inline constexpr std::size_t none = std::string_view::npos;

/// A text made ready for cmark, line for line.
struct Lines {
  std::vector<std::string> text;
  /// CommonMark would swallow what follows a tag as HTML, so tags are taken out as blocks.
  std::vector<Block> tags;
};

Lines prepare(std::string_view text);

/// Removes `**` round words. A glob's stars and anything in backticks stay.
std::string without_bold(std::string_view text);

}  // namespace babelci::markdown
