#include "guard/notes/tokens.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {
namespace {

using Kind = Token::Kind;

constexpr std::size_t npos = std::string_view::npos;

/// A slash after one of these means "or", and after any other word a folder.
constexpr std::string_view slash_words =
    "npm npx yarn pnpm bun node pip pip3 poetry conda pipenv uv jest vitest mocha eslint prettier "
    "black isort flake8 main master commit push stage stash reset rebase amend merge edit modify "
    "read write run use and create open add";

struct Symbol {
  std::u32string_view characters;
  std::string_view mark;
};

constexpr Symbol symbols[] = {{U"—–→⇒", "-"}, {U"❌🚫⛔✗✘❎🛑", "✗"}, {U"✅✓✔", "✓"}};

bool is_picture(char32_t c) {
  return (c >= 0x2000 && c <= 0x2BFF && c != U'’') || c == 0xFE0F || c >= 0x1F000;
}

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// As `--force`, `.env`, `src/` and `README.md` are.
bool is_plainly_code(std::string_view chunk) {
  if (chunk.size() > 1 && chunk[0] == '-') return is_letter(chunk[1]) || chunk[1] == '-';
  const std::size_t dot = chunk.find('.');
  return chunk.find('/') != npos ||
         (dot != npos && dot + 1 < chunk.size() && is_letter(chunk[dot + 1]));
}

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  std::vector<Sentence> scan() {
    while (at_ < text_.size()) {
      const std::string_view rest = text_.substr(at_);
      const utf8::Decoded next = utf8::decode(rest);
      if (quoted(rest) || link_address(rest)) continue;
      if (rest[0] == '\n') {
        ++at_;
        end_sentence();
      } else if (is_picture(next.code)) {
        for (const Symbol& symbol : symbols) {
          if (symbol.characters.find(next.code) != npos) add(Kind::mark, symbol.mark);
        }
        at_ += next.size;
      } else if (std::string_view(",;:()|").find(rest[0]) != npos) {
        add(Kind::mark, rest.substr(0, 1));
        ++at_;
      } else if (std::string_view(" \t\r[]\"`<>").find(rest[0]) != npos) {
        ++at_;
      } else {
        chunk(rest);
      }
    }
    end_sentence();
    return std::move(sentences_);
  }

 private:
  void add(Kind kind, std::string_view text) { tokens_.push_back({kind, std::string(text)}); }

  void end_sentence(bool is_question = false) {
    if (is_question || at_ - start_ > longest_sentence) tokens_.clear();
    const std::string_view written = text::trim(text_.substr(start_, at_ - start_));
    if (!written.empty()) sentences_.push_back({std::string(written), std::move(tokens_)});
    tokens_.clear();
    start_ = at_;
  }

  bool quoted(std::string_view rest) {
    constexpr std::size_t longest_quote = 400;
    constexpr std::pair<std::string_view, std::string_view> quotes[] = {
        {"``", "``"}, {"`", "`"}, {"\"", "\""}, {"“", "”"}, {"'", "'"}};
    for (const auto& [open, close] : quotes) {
      if (!rest.starts_with(open)) continue;
      const std::size_t end = rest.substr(0, longest_quote).find(close, open.size());
      if (end == npos) return false;
      const std::string_view inside = text::trim(rest.substr(open.size(), end - open.size()));
      if (!inside.empty()) tokens_.push_back({Kind::code, std::string(inside), open[0] == '`'});
      at_ += end + close.size();
      return true;
    }
    return false;
  }

  bool link_address(std::string_view rest) {
    constexpr std::size_t longest_address = 2000;
    const std::size_t end =
        rest.starts_with("](") ? rest.substr(0, longest_address).find(')') : npos;
    if (end != npos) at_ += end + 1;
    return end != npos;
  }

  /// A run of characters up to a space or a mark. A colon inside it stays, as in `test:unit`.
  void chunk(std::string_view rest) {
    std::size_t size = 0;
    while (size < rest.size()) {
      const utf8::Decoded next = utf8::decode(rest.substr(size));
      const bool inner_colon =
          rest[size] == ':' && size + 1 < rest.size() && is_letter(rest[size + 1]);
      if (is_picture(next.code) ||
          (!inner_colon && std::string_view(" \t\r\n,;:()|[]\"`<>").find(rest[size]) != npos)) {
        break;
      }
      size += next.size;
    }
    const bool follows_space = at_ > 0 && text_[at_ - 1] == ' ';
    at_ += size;
    std::string_view written = rest.substr(0, size);
    if (written == "." && follows_space) return add(Kind::code, written);
    const std::size_t last = written.find_last_not_of(is_plainly_code(written) ? ".!?" : ".!?*_");
    const std::string_view ending = written.substr(last + 1);
    written.remove_suffix(ending.size());
    if (shell::listed("e.g i.e eg vs etc", text::ascii_lower(written))) {
      std::string word = text::ascii_lower(written);
      std::erase(word, '.');
      return add(Kind::word, word);
    }
    words(written);
    if (ending.find_first_of(".!?") != npos) end_sentence(ending.find('?') != npos);
  }

  void words(std::string_view written) {
    const std::size_t slash = written.find('/');
    if (slash != npos && slash + 1 < written.size() && written.find('.') == npos &&
        shell::listed(slash_words, text::ascii_lower(written.substr(0, slash)))) {
      for (const std::string_view part : text::split(written, '/')) {
        if (part.data() != written.data()) add(Kind::mark, "/");
        word(part);
      }
    } else if (written == "/" || written == "&" || written == "+") {
      add(Kind::mark, "/");
    } else if (!written.empty() && written.find_first_not_of('-') == npos) {
      add(Kind::mark, "-");
    } else if (is_plainly_code(written)) {
      add(Kind::code, written);
    } else {
      word(written);
    }
  }

  void word(std::string_view written) {
    written.remove_prefix(std::min(written.size(), written.find_first_not_of("*_#~")));
    std::string lower = text::ascii_lower(written);
    for (const std::string_view apostrophe : {"'", "’"}) {
      if (const std::size_t at = lower.find(apostrophe); at != npos)
        lower.erase(at, apostrophe.size());
    }
    if (!lower.empty()) add(Kind::word, lower);
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t start_ = 0;
  std::vector<Token> tokens_;
  std::vector<Sentence> sentences_;
};

/// The text up to the next `divider`, which `list` then moves past.
std::string_view next_part(std::string_view& list, char divider) {
  const std::string_view part = list.substr(0, list.find(divider));
  list.remove_prefix(std::min(list.size(), part.size() + 1));
  return part;
}

bool is_any_of(const Token& token, std::string_view list, char divider) {
  while (!token.is_code() && !list.empty()) {
    if (next_part(list, divider) == token.text) return true;
  }
  return false;
}

std::size_t length_of(Tokens tokens, std::string_view phrase) {
  std::size_t size = 0;
  while (!phrase.empty()) {
    std::string_view choices = next_part(phrase, ' ');
    const bool repeats = choices.ends_with('*');
    const bool is_optional = repeats || choices.ends_with('?');
    if (is_optional) choices.remove_suffix(1);
    const std::size_t before = size;
    while (size < tokens.size() && (repeats || size == before) &&
           is_any_of(tokens[size], choices, '/'))
      ++size;
    if (size == before && !is_optional) return 0;
  }
  return size;
}

}  // namespace

bool Token::is(std::string_view list) const { return is_any_of(*this, list, ' '); }

std::vector<Sentence> sentences_in(std::string_view text) { return Scanner(text).scan(); }

std::size_t phrase_at(Tokens tokens, std::string_view phrases) {
  std::size_t longest = 0;
  while (!phrases.empty() && !tokens.empty() && !tokens.front().is_code())
    longest = std::max(longest, length_of(tokens, next_part(phrases, '|')));
  return longest;
}

bool take(Tokens& tokens, std::string_view phrases) {
  const std::size_t size = phrase_at(tokens, phrases);
  tokens = tokens.subspan(size);
  return size > 0;
}

void skip(Tokens& tokens, std::string_view phrases) {
  while (take(tokens, phrases)) {
  }
}

bool has_phrase(Tokens tokens, std::string_view phrases) {
  for (; !tokens.empty(); tokens = tokens.subspan(1)) {
    if (phrase_at(tokens, phrases) > 0) return true;
  }
  return false;
}

bool is_among(std::string_view choices, std::string_view text) {
  const std::vector<std::string_view> all = text::split(choices, '|');
  return std::find(all.begin(), all.end(), text) != all.end();
}

Tokens up_to(Tokens tokens, std::string_view list) {
  return {tokens.begin(), std::find_if(tokens.begin(), tokens.end(),
                                       [&](const Token& token) { return token.is(list); })};
}

}  // namespace babelci::notes
