#include "core/markdown/blocks.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "core/markdown/lines.hpp"
#include "core/text/text.hpp"

namespace babelci::markdown {
namespace {

constexpr int deepest = 32;
constexpr char bracket_stand_in = '\x01';

/// `[name]: address`, perhaps with a title.
bool defines_link(std::string_view line) {
  const std::size_t close = line.find(']');
  if (!line.starts_with('[') || close == none || line.substr(close, 2) != "]:") return false;
  const std::string_view rest = text::trim(line.substr(close + 2));
  return !rest.empty() && (rest.find(' ') == none || rest.find(" \"") == rest.find(' '));
}

/// What cmark gets, column for column. Only blocks are wanted of it, and it would copy a link's
/// address at each use, so it sees no links.
std::string without_links(const std::vector<std::string>& lines) {
  std::string source;
  bool starts_block = true;
  for (const std::string& line : lines) {
    starts_block = line.empty() || (starts_block && defines_link(line));
    source.append(starts_block ? "" : line).append("\n");
  }
  std::replace(source.begin(), source.end(), '[', bracket_stand_in);
  return source;
}

bool could_rule_a_table(std::string_view line) {
  return line.find('-') != none && line.find_first_not_of("|-:> \t\v\f") == none;
}

/// cmark pads short rows to the table's width, so a small note could ask for billions of cells.
bool tables_fit(const std::vector<std::string>& lines, std::size_t most_cells) {
  std::size_t cells = 0;
  std::size_t columns = 0;
  for (const std::string& line : lines) {
    if (line.empty()) columns = 0;
    if (could_rule_a_table(line)) {
      columns = std::max<std::size_t>(columns, std::count(line.begin(), line.end(), '|'));
    }
    cells += columns;
  }
  return cells <= most_cells;
}

class Reducer {
 public:
  explicit Reducer(const std::vector<std::string>& lines) : lines_(lines) {}

  void reduce(cmark_node* parent, std::vector<Block>& out, int depth) const {
    for (cmark_node* node = cmark_node_first_child(parent); node != nullptr;
         node = cmark_node_next(node)) {
      const std::string_view type = cmark_node_get_type_string(node);
      if (type == "heading") {
        out.push_back(leaf(Block::Type::heading, node));
        out.back().level = cmark_node_get_heading_level(node);
      } else if (type == "paragraph" ||
                 (depth >= deepest && (type == "list" || type == "block_quote"))) {
        out.push_back(leaf(Block::Type::paragraph, node));
      } else if (type == "table_row") {
        out.push_back(leaf(Block::Type::item, node));
      } else if (type == "table_header") {
        out.push_back(leaf(Block::Type::item, node));
        out.back().type = Block::Type::table_header;
      } else if (type == "code_block") {
        out.push_back(code(node));
      } else if (type == "item") {
        out.push_back(item(node, depth));
      } else if (type == "html_block") {
        Block html = leaf(Block::Type::paragraph, node);
        if (!html.text.starts_with("<!--")) out.push_back(std::move(html));
      } else if (type == "list" || type == "block_quote" || type == "table") {
        reduce(node, out, depth + 1);
      }
    }
  }

 private:
  Block item(cmark_node* node, int depth) const {
    std::vector<Block> parts;
    reduce(node, parts, depth);
    Block block{Block::Type::item, static_cast<std::size_t>(cmark_node_get_start_line(node))};
    if (!parts.empty() && parts.front().type != Block::Type::item &&
        parts.front().type != Block::Type::code) {
      block = std::move(parts.front());
      block.type = Block::Type::item;
      parts.erase(parts.begin());
    }
    block.children = std::move(parts);
    return block;
  }

  /// Its line is that of its first line of code.
  Block code(cmark_node* node) const {
    int fence_length = 0;
    int fence_offset = 0;
    char fence_character = 0;
    const bool fenced =
        cmark_node_get_fenced(node, &fence_length, &fence_offset, &fence_character) != 0;
    const auto first = static_cast<std::size_t>(cmark_node_get_start_line(node)) + (fenced ? 1 : 0);
    const std::string_view info = cmark_node_get_fence_info(node);
    Block block{Block::Type::code, std::min(first, lines_.size()), cmark_node_get_literal(node)};
    std::replace(block.text.begin(), block.text.end(), bracket_stand_in, '[');
    block.language = text::ascii_lower(info.substr(0, info.find(' ')));
    return block;
  }

  /// cmark gives a paragraph right above a table no place, and starts the table there instead.
  static cmark_node* placed(cmark_node* node) {
    cmark_node* const next = cmark_node_next(node);
    return cmark_node_get_start_line(node) == 0 && next != nullptr ? next : node;
  }

  std::size_t last_line(cmark_node* node, std::size_t first) const {
    if (cmark_node_get_type(node) == CMARK_NODE_HEADING) return first;
    if (placed(node) == node)
      return std::max(first, static_cast<std::size_t>(cmark_node_get_end_line(node)));
    std::size_t last = first;  // The header and then its rule follow.
    while (last + 1 < lines_.size() && !could_rule_a_table(lines_[last + 1])) ++last;
    return last;
  }

  /// The node's own source text, since rendering its inlines would turn `__init__` into `init`.
  std::string source_of(cmark_node* node) const {
    auto first = static_cast<std::size_t>(std::max(cmark_node_get_start_line(placed(node)), 1));
    const bool is_header = std::string_view(cmark_node_get_type_string(node)) == "table_header";
    while (is_header && first < lines_.size() && !could_rule_a_table(lines_[first])) ++first;
    const std::size_t last = is_header ? first : last_line(node, first);
    std::string joined;
    for (std::size_t number = first; number <= std::min(last, lines_.size()); ++number) {
      std::string_view line = lines_[number - 1];
      const auto column =
          static_cast<std::size_t>(std::max(cmark_node_get_start_column(placed(node)), 1));
      line.remove_prefix(
          std::min(line.size(), number == first ? column - 1 : line.find_first_not_of("> \t")));
      if (!text::trim(line).empty())
        joined.append(joined.empty() ? "" : " ").append(text::trim(line));
    }
    return joined;
  }

  Block leaf(Block::Type type, cmark_node* node) const {
    const std::string source = source_of(node);
    std::string_view words = source;
    const char edge = type == Block::Type::heading ? '#' : type == Block::Type::item ? '|' : ' ';
    words.remove_prefix(std::min(words.size(), words.find_first_not_of(edge)));
    if (const std::size_t last = words.find_last_not_of(edge); last != none && words[last] == ' ')
      words = words.substr(0, last);
    words = text::trim(words);

    Block block{type, static_cast<std::size_t>(cmark_node_get_start_line(placed(node)))};
    block.is_done = words.starts_with("[x] ") || words.starts_with("[X] ");
    block.is_open = words.starts_with("[ ] ");
    if (block.is_done || block.is_open) words.remove_prefix(4);
    block.is_done = block.is_done || words.starts_with("~~");
    block.is_bold = words.starts_with("**") && words.find("**", 2) + 3 >= words.size();
    block.text = without_bold(words);
    return block;
  }

  const std::vector<std::string>& lines_;
};

}  // namespace

std::vector<Block> read(std::string_view text) {
  Lines prepared = prepare(text);
  const std::vector<std::string>& lines = prepared.text;
  std::vector<Block> blocks = std::move(prepared.tags);
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
      cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free);
  if (tables_fit(lines, text.size())) {
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  }
  const std::string source = without_links(lines);
  cmark_parser_feed(parser.get(), source.data(), source.size());
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(
      cmark_parser_finish(parser.get()), cmark_node_free);

  Reducer(lines).reduce(document.get(), blocks, 0);
  std::stable_sort(blocks.begin(), blocks.end(),
                   [](const Block& a, const Block& b) { return a.line < b.line; });
  return blocks;
}

Blocks section_of(Blocks from) {
  const Block& heading = from.front();
  std::size_t size = 0;
  for (int open_tags = 0; size + 1 < from.size(); ++size) {
    const Block& next = from[size + 1];
    const bool is_heading = next.type == Block::Type::heading;
    const bool is_tag = is_heading && next.level == 0;
    if (next.type == Block::Type::tag_end && open_tags-- == 0) break;
    if (is_tag) ++open_tags;
    if (is_heading && !is_tag && open_tags == 0 && next.level <= heading.level) break;
  }
  return from.subspan(1, size);
}

}  // namespace babelci::markdown
