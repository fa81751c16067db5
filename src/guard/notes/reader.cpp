#include "guard/notes/reader.hpp"

#include <algorithm>

#include "core/markdown/blocks.hpp"
#include "core/text/text.hpp"
#include "guard/notes/english.hpp"
#include "guard/notes/parts.hpp"
#include "guard/notes/passage.hpp"
#include "guard/notes/sentence.hpp"

namespace babelci::notes {
namespace {

using markdown::Block;
using markdown::Blocks;
using Type = Block::Type;

/// A table's cells. A bar inside backticks divides nothing.
std::vector<std::string> cells_of(std::string_view row) {
  std::vector<std::string> cells(1);
  bool in_code = false;
  for (const char c : row) {
    in_code = in_code != (c == '`');
    if (c == '|' && !in_code) {
      cells.emplace_back();
    } else {
      cells.back() += c;
    }
  }
  return cells;
}

/// The part of the project that the text below this label is about.
Part part_under(const Block& block, Tokens label, const Setting& outer) {
  label = up_to(label, ": -");
  return names_a_part(label) ? Part{{label.begin(), label.end()}, block.type == Type::heading}
                             : outer.part;
}

class NoteReader {
 public:
  void blocks(Blocks all, const Setting& outer, int depth = 0) {
    constexpr int deepest = 64;
    Setting setting = outer;
    std::vector<Setting> columns;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Block& block = all[i];
      if (block.type != Type::item) columns.clear();
      if (block.type == Type::heading && depth < deepest) {
        const Blocks body = markdown::section_of(all.subspan(i));
        blocks(body, under(block, outer), depth + 1);
        setting = outer;
        i += body.size();
      } else if (block.type == Type::paragraph) {
        const bool follows_list = i > 0 && all[i - 1].type != Type::paragraph;
        Setting around = follows_list ? outer : setting;
        // A second list, after more prose, need not be of the same kind as the first.
        if (follows_list && !block.is_bold) around.lead.reset();
        setting = under(block, around);
      } else if (block.type == Type::table_header) {
        columns = columns_under(block, setting);
      } else if (block.type == Type::code) {
        read_code(block, setting, contents);
      } else if (block.type == Type::item && !columns.empty()) {
        row(block, columns);
      } else if (block.type == Type::item) {
        item(block, setting, depth);
      }
    }
  }

  Contents contents;

 private:
  /// Reads a heading or a paragraph, and gives the setting of what follows it.
  Setting under(const Block& block, const Setting& outer) {
    const std::vector<Sentence> sentences = sentences_in(block.text);
    if (sentences.empty()) return outer;
    const Sentence& last = sentences.back();
    const bool is_label =
        block.type != Type::paragraph || block.is_bold || last.text.ends_with(':');
    Setting setting = outer;
    setting.tells_to_run = last.text.ends_with(':') && tells_to_run(last.tokens);
    if (is_label) {
      setting.part = part_under(block, last.tokens, outer);
      setting.is_emergency = outer.is_emergency || has_phrase(last.tokens, english::emergency);
    }
    if (const std::optional<Lead> lead = is_label ? read_lead(last.tokens) : std::nullopt) {
      passage(std::span(sentences).first(sentences.size() - 1), block.line,
              {.is_conditional = outer.is_conditional, .part = outer.part});
      setting.lead = lead;
      setting.label = last.text;
      return setting;
    }
    const bool is_conditional = passage(sentences, block.line,
                                        {.is_conditional = outer.is_conditional,
                                         .names_file = outer.names_file,
                                         .is_emergency = outer.is_emergency,
                                         .part = outer.part});
    if (is_label) {
      setting.is_conditional = is_conditional || names_an_occasion(last.tokens);
      setting.names_file = names_a_file(last.tokens);
      setting.disapproves = is_disapproving(last.tokens);
    }
    if (is_conditional || ends_lead(last.tokens)) setting.lead.reset();
    if (setting.lead && has_phrase(last.tokens, english::regenerated)) setting.lead->by_hand = true;
    return setting;
  }

  void item(const Block& block, const Setting& setting, int depth) {
    std::vector<Sentence> sentences = sentences_in(block.text);
    const bool is_label =
        !block.children.empty() && !sentences.empty() &&
        (block.is_bold || block.text.ends_with(':') || read_lead(sentences.back().tokens));
    if (is_label && !(setting.lead && block.text.starts_with('`')))
      return blocks(block.children, under(block, setting), depth + 1);
    // An exception may stand in a bullet of its own, below the rule.
    for (const Block& child : block.children) {
      std::vector<Sentence> nested =
          child.type == Type::code ? std::vector<Sentence>() : sentences_in(child.text);
      if (!nested.empty() && lets_off(nested.front().tokens))
        sentences.push_back(std::move(nested.front()));
    }
    const bool is_conditional =
        !block.text.starts_with("~~") && passage(sentences, block.line, setting);
    blocks(block.children,
           {.is_conditional = is_conditional,
            .names_file = !sentences.empty() && names_a_file(sentences[0].tokens),
            .part =
                sentences.empty() ? setting.part : part_under(block, sentences[0].tokens, setting)},
           depth + 1);
  }

  std::vector<Setting> columns_under(const Block& header, const Setting& setting) {
    std::vector<Setting> columns;
    bool has_lead = false;
    for (const std::string& cell : cells_of(header.text)) {
      const std::vector<Sentence> sentences = sentences_in(cell);
      const Tokens tokens = sentences.empty() ? Tokens() : Tokens(sentences.back().tokens);
      columns.push_back({.is_conditional = setting.is_conditional,
                         .lead = read_lead(tokens),
                         .label = sentences.empty() ? "" : sentences.back().text,
                         .part = setting.part});
      has_lead = has_lead || columns.back().lead;
    }
    if (has_lead) {
      // A column before the first lead says when each row holds.
      const bool has_occasions = !columns[0].lead && columns.size() > 2;
      for (Setting& column : columns) {
        column.is_conditional = column.is_conditional || has_occasions;
        if (column.lead) column.lead->is_inferred = true;
      }
    } else if (setting.lead) {
      columns.front() = setting;
    } else {
      columns.clear();
    }
    return columns;
  }

  void row(const Block& block, const std::vector<Setting>& columns) {
    const std::vector<std::string> cells = cells_of(block.text);
    for (std::size_t i = 0; i < std::min(cells.size(), columns.size()); ++i)
      passage(sentences_in(cells[i]), block.line, columns[i]);
  }

  bool passage(std::span<const Sentence> sentences, std::size_t line, const Setting& setting) {
    return read_passage(sentences, line, setting, contents);
  }
};

}  // namespace

Contents read_note(std::string_view markdown, Reach reach) {
  NoteReader reader;
  std::vector<Block> blocks = markdown::read(markdown);
  // A title names the project, whatever words it has.
  if (!blocks.empty() && blocks.front().level == 1) {
    const std::vector<Sentence> title = sentences_in(blocks.front().text);
    if (title.empty() || !is_disapproving(title.back().tokens)) blocks.erase(blocks.begin());
  }
  reader.blocks(blocks, {reach == Reach::sometimes});
  return std::move(reader.contents);
}

}  // namespace babelci::notes
