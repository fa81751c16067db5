#include "transcript/audit/prose.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

constexpr std::string_view no_break_space = "\u00A0";
constexpr std::string_view abbreviations = "e.g i.e eg ie etc vs cf approx";

/// Typed without their apostrophe, or not undone by dropping "n't".
constexpr std::pair<std::string_view, std::string_view> contractions[] = {
    {"dont", "do not"},    {"doesnt", "does not"},     {"didnt", "did not"},
    {"isnt", "is not"},    {"arent", "are not"},       {"cant", "can not"},
    {"can't", "can not"},  {"cannot", "can not"},      {"wont", "will not"},
    {"won't", "will not"}, {"shouldnt", "should not"}, {"mustnt", "must not"},
    {"lets", "let us"},    {"let's", "let us"},        {"it's", "it is"},
    {"that's", "that is"}, {"pls", "please"},          {"plz", "please"},
    {"u", "you"}};

constexpr std::pair<std::string_view, std::string_view> contracted_endings[] = {
    {"n't", " not"},  {"'re", " are"}, {"'ll", " will"}, {"'ve", " have"},
    {"'d", " would"}, {"'m", " am"},   {"'s", ""},       {"'", ""}};

std::size_t list_mark_size(std::string_view line) {
  for (const std::string_view mark : {"- [ ] ", "- [x] ", "- ", "* ", "\u2022 "}) {
    if (line.starts_with(mark)) return mark.size();
  }
  const std::size_t digits = line.find_first_not_of("0123456789");
  if (digits == 0 || digits > 2) return 0;
  return line.substr(digits, 2) == ". " || line.substr(digits, 2) == ") " ? digits + 2 : 0;
}

bool is_wrapped_into(const ProseLine& before, const ProseLine& line) {
  constexpr std::size_t shortest_wrapped = 60;
  return !line.follows_blank && !line.is_item && !before.is_heading &&
         before.text.size() >= shortest_wrapped && line.text[0] >= 'a' && line.text[0] <= 'z' &&
         (is_letter(before.text.back()) || before.text.back() == ',');
}

bool ends_sentence(std::string_view line, std::size_t at) {
  if (line[at] != '.') return line[at] == '!' || line[at] == '?';
  const std::string_view before =
      line.substr(at - std::min<std::size_t>(at, 8), std::min<std::size_t>(at, 8));
  const std::string_view word = before.substr(before.find_last_of(" (") + 1);
  return !before.ends_with('.') && !before.ends_with(' ') && !is_among(abbreviations, word);
}

/// Punctuation, arrows, box drawing and emoji.
bool is_symbol(char32_t code) {
  return code < 0xC0 || (code >= 0x2000 && code < 0x2C00) || (code >= 0x3000 && code < 0x3040) ||
         (code >= 0xFE00 && code < 0xFF21) || code == utf8::replacement || code >= 0x1F000;
}

class WordWriter {
 public:
  void add_letters(std::string_view letters) { word_ += letters; }
  void add_letter(char letter) {
    word_ += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
  }
  bool is_inside_word() const { return !word_.empty(); }

  void add_mark(char mark) {
    end_word();
    if (plain_.size() > 1 &&
        !contains(",;?", std::string_view(plain_).substr(plain_.size() - 2, 1))) {
      plain_.append({mark, ' '});
    }
  }

  void end_word() {
    if (word_.empty()) return;
    undo_contraction();
    plain_.append(word_).push_back(' ');
    word_.clear();
  }

  std::string finish() {
    end_word();
    if (plain_.ends_with(" ; ") || plain_.ends_with(" , ")) plain_.resize(plain_.size() - 2);
    return std::move(plain_);
  }

 private:
  void undo_contraction() {
    for (const auto& [written, meant] : contractions) {
      if (word_ != written) continue;
      word_ = meant;
      return;
    }
    if (!contains(word_, "'")) return;
    for (const auto& [ending, meant] : contracted_endings) {
      if (word_.size() <= ending.size() || !word_.ends_with(ending)) continue;
      word_.replace(word_.size() - ending.size(), ending.size(), meant);
      return;
    }
  }

  std::string plain_ = " ";
  std::string word_;
};

}  // namespace

bool ProseLine::is_title() const {
  constexpr std::size_t longest_title = 80;
  const bool is_bold = text.starts_with("**") && text.find("**", 2) + 2 == text.size();
  const bool is_tag = text.starts_with('<') && text.find('>') + 1 == text.size();
  return is_heading || (text.size() <= longest_title &&
                        (text.ends_with(':') || text.ends_with(":**") || is_bold || is_tag));
}

std::vector<ProseLine> prose_lines(std::string_view text) {
  std::vector<ProseLine> lines;
  bool is_fenced = false;
  bool follows_blank = true;
  while (!text.empty()) {
    const std::string_view whole = take_line(text);
    ProseLine line{.text = text::trim(whole), .follows_blank = follows_blank};
    const std::size_t fence = line.text.find("```");
    const bool is_fence = line.text.starts_with("~~~") ||
                          (fence != std::string_view::npos && line.text.rfind("```") < fence + 3);
    if (is_fence)
      line.text = is_fenced || line.text[0] == '~' ? "" : text::trim(line.text.substr(0, fence));
    if (is_fenced) line.text = {};
    is_fenced = is_fenced != is_fence;
    follows_blank = line.text.empty();
    if (line.text.empty()) continue;

    line.indent = whole.find_first_not_of(" \t");
    const std::size_t hashes = line.text.find_first_not_of('#');
    line.is_heading = hashes > 0 && hashes <= 6 && line.text[hashes] == ' ';
    const std::size_t mark = line.is_heading ? hashes : list_mark_size(line.text);
    line.is_item = !line.is_heading && mark > 0;
    line.is_open_task = line.text.starts_with("- [ ]");
    line.text = text::trim(line.text.substr(mark));
    if (line.text.empty()) continue;
    if (!lines.empty() && !line.is_heading && is_wrapped_into(lines.back(), line)) {
      lines.back().text = {lines.back().text.data(), line.text.data() + line.text.size()};
    } else {
      lines.push_back(line);
    }
  }
  return lines;
}

std::string with_tags_apart(std::string_view summary) {
  constexpr std::size_t longest_tag = 40;
  std::string apart;
  for (std::size_t at = summary.find('<'); at != std::string_view::npos; at = summary.find('<')) {
    const std::string_view rest = summary.substr(at + 1, longest_tag);
    const std::string_view name =
        rest.substr(0, rest.find_first_not_of("/abcdefghijklmnopqrstuvwxyz_"));
    const bool is_divider = rest.substr(name.size()).starts_with('>') &&
                            (contains(name, "_") || name.ends_with("summary")) &&
                            !summary.substr(0, at).ends_with('`');
    const std::size_t size = is_divider ? name.size() + 2 : 1;
    apart.append(summary.substr(0, at))
        .append(is_divider ? "\n" : "")
        .append(summary.substr(at, size))
        .append(is_divider ? "\n" : "");
    summary.remove_prefix(at + size);
  }
  return apart.append(summary);
}

std::vector<std::string_view> sentences_of(std::string_view line) {
  std::vector<std::string_view> sentences;
  std::size_t start = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (!ends_sentence(line, at)) continue;
    const std::size_t end = std::min(line.find_first_not_of("\"')*", at + 1), line.size());
    const std::size_t space =
        line.substr(end).starts_with(no_break_space) ? no_break_space.size() : 0;
    if (end < line.size() && space == 0 && !contains(" \t\r\n", line.substr(end, 1))) continue;
    sentences.push_back(text::trim(line.substr(start, end - start)));
    at = end;
    start = end + space;
  }
  if (const std::string_view rest = text::trim(line.substr(start)); !rest.empty())
    sentences.push_back(rest);
  return sentences;
}

std::string plain_words(std::string_view text) {
  WordWriter writer;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (is_letter(c) || is_digit(c)) {
      writer.add_letter(c);
      ++at;
      continue;
    }
    const utf8::Decoded next = utf8::decode(text.substr(at));
    const std::string_view bytes = text.substr(at, next.size);
    at += next.size;
    const bool ends_word = at == text.size() || contains(" \t\r\n\"*\xC2", text.substr(at, 1));
    if (!is_symbol(next.code)) {
      writer.add_letters(bytes);
    } else if ((c == '\'' || next.code == 0x2019) && writer.is_inside_word()) {
      writer.add_letter('\'');
    } else if (c == '?' && ends_word) {
      writer.add_mark('?');
    } else if (c == ';' || ((c == '.' || c == '!') && ends_word)) {
      writer.add_mark(';');
    } else if (c == '(' || c == ')' || c == '|' || next.code == 0x2013 || next.code == 0x2014 ||
               ((c == ',' || c == ':' || c == '-') && ends_word)) {
      writer.add_mark(',');
    } else {
      writer.end_word();
    }
  }
  return writer.finish();
}

std::vector<std::string_view> each_word(std::string_view plain) {
  plain = text::trim(plain);
  return plain.empty() ? std::vector<std::string_view>() : text::split(plain, ' ');
}

}  // namespace babelci::transcript
