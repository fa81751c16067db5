#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "front/cli/groups.hpp"

/// docs/commands.md, which is made from the program's own tables so that it cannot go stale.
namespace babelci::cli {

std::string markdown_reference(std::span<const Group> groups);

/// A part of the reference that follows the commands.
struct Appendix {
  std::string_view heading;
  std::string introduction;                    ///< Markdown.
  std::vector<std::vector<std::string>> rows;  ///< Written as help is. The first names the columns.
};

/// The layers, the findings and the rules of each product, and the tools of MCP.
std::vector<Appendix> table_appendices();
/// The keys of each file that people write, from its schema.
std::vector<Appendix> format_appendices();

std::string code_span(std::string_view text);

}  // namespace babelci::cli
