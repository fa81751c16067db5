#include "core/markdown/lines.hpp"

#include <algorithm>
#include <utility>

#include "core/text/text.hpp"

namespace babelci::markdown {
namespace {

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         (c & 0x80) != 0;
}

/// The name in `<name>` or `</name>` at the start of `text`, and the tag's length.
std::pair<std::string_view, std::size_t> tag_at(std::string_view text) {
  if (!text.starts_with('<')) return {};
  const std::size_t start = text.starts_with("</") ? 2 : 1;
  std::size_t end = start;
  while (end < text.size() && (is_word_character(text[end]) || text[end] == '-')) ++end;
  const std::size_t close = text.find('>', end);
  if (end == start || close == none || (close != end && text[end] != ' ')) return {};
  return {text.substr(start, end - start), close + 1};
}

/// Makes blocks of tags, and moves the text between them left, or it would be taken for code.
class TagLifter {
 public:
  std::string lift(std::string_view line, std::size_t number) {
    std::string_view body = text::trim(line);
    const bool is_fence = body.starts_with("```") || body.starts_with("~~~");
    if (is_fence) in_fence_ = !in_fence_;
    if (in_fence_ || is_fence || !(body.starts_with('<') || body.ends_with('>')))
      return moved_left(line);

    const auto [name, size] = tag_at(body);
    const std::string closing = text::format("</{}>", name);
    if (size != 0 && body.size() == size) {
      const bool closes = body[1] == '/';
      tags.push_back(
          {closes ? Block::Type::tag_end : Block::Type::heading, number, std::string(name)});
      indent_ = closes ? 0 : none;
      return "";
    }
    if (size == 0 || !body.ends_with(closing) || body.size() < size + closing.size())
      return moved_left(line);
    // An element on one line, such as `<rule>Never guess.</rule>`, is a section with one item.
    Block item{Block::Type::item, number,
               without_bold(text::trim(body.substr(size, body.size() - size - closing.size())))};
    tags.insert(tags.end(), {{Block::Type::heading, number, std::string(name)},
                             item,
                             {Block::Type::tag_end, number, std::string(name)}});
    return "";
  }

  std::vector<Block> tags;

 private:
  std::string moved_left(std::string_view line) {
    const std::size_t spaces = line.find_first_not_of(" \t");
    if (spaces == none) return "";
    if (indent_ == none) indent_ = spaces;
    return std::string(line.substr(std::min(spaces, indent_)));
  }

  bool in_fence_ = false;
  std::size_t indent_ = 0;
};

/// Word processors and chat windows put no-break spaces where Markdown needs plain ones.
std::string with_plain_spaces(std::string_view line) {
  constexpr std::string_view spaces[] = {"\u00A0", "\u2007", "\u202F"};
  std::string plain;
  while (!line.empty()) {
    const auto* const space = std::find_if(std::begin(spaces), std::end(spaces),
                                           [&](auto one) { return line.starts_with(one); });
    const bool found = space != std::end(spaces);
    // cmark would count a lone carriage return as a line.
    if (line[0] != '\r') plain += found ? ' ' : line[0];
    line.remove_prefix(found ? space->size() : 1);
  }
  return plain;
}

void blank_front_matter(std::vector<std::string>& lines) {
  if (lines.front() != "---") return;
  const auto end = std::find(lines.begin() + 1, lines.end(), "---");
  if (end != lines.end() && lines[1].find(':') != none) std::fill(lines.begin(), end + 1, "");
}

}  // namespace

std::string without_bold(std::string_view text) {
  std::string out;
  std::size_t opened = none;
  bool in_code = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '`') in_code = !in_code;
    const bool stars = !in_code && text.substr(i).starts_with("**");
    if (stars && opened != none && out.back() != ' ' && out.back() != '/') {
      out.erase(std::exchange(opened, none), 2);
      ++i;
      continue;
    }
    const bool starts_word = stars && (i == 0 || text[i - 1] == ' ' || text[i - 1] == '(') &&
                             i + 2 < text.size() &&
                             (is_word_character(text[i + 2]) || text[i + 2] == '`');
    if (starts_word) opened = out.size();
    out += text[i];
  }
  return out;
}

Lines prepare(std::string_view text) {
  TagLifter lifter;
  std::vector<std::string> lines;
  for (const std::string_view line : text::split(text, text.find('\n') == none ? '\r' : '\n')) {
    lines.push_back(lifter.lift(with_plain_spaces(line), lines.size() + 1));
  }
  blank_front_matter(lines);
  return {std::move(lines), std::move(lifter.tags)};
}

}  // namespace babelci::markdown
