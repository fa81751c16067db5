#include "envelope/claims/tokens.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "core/text/utf8.hpp"
#include "envelope/claims/lexicon.hpp"

namespace babelci::claims {
namespace {

constexpr auto none = std::string_view::npos;

bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }

utf8proc_category_t category(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

bool is_letter(char32_t code) {
  if (code < 0x80) return (code | 0x20U) >= 'a' && (code | 0x20U) <= 'z';
  return category(code) >= UTF8PROC_CATEGORY_LU && category(code) <= UTF8PROC_CATEGORY_NO &&
         !is_digit(code);
}

/// Thai, Lao, Myanmar, Khmer, kana and Han; and Hangul, whose words carry their particles.
bool is_unspaced(char32_t code) {
  constexpr std::pair<char32_t, char32_t> blocks[] = {
      {0x0E00, 0x0EFF}, {0x1000, 0x109F}, {0x1780, 0x17FF},  {0x3005, 0x30FF},
      {0x3400, 0x9FFF}, {0xAC00, 0xD7AF}, {0x20000, 0x323AF}};
  return code >= 0x0E00 && is_letter(code) &&
         std::any_of(std::begin(blocks), std::end(blocks), [&](const auto& block) {
           return code >= block.first && code <= block.second;
         });
}

bool is_word_part(char32_t code) {
  return is_digit(code) || (is_letter(code) && !is_unspaced(code));
}

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; });
}

std::string mapped(std::string_view text, int options) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             static_cast<utf8proc_ssize_t>(text.size()), &bytes,
                                             static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, &std::free);
  if (size < 0) return std::string(text);
  return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

/// Normalising sorts each run of combining marks in quadratic time, so absurd runs are cut.
std::string without_piled_marks(std::string_view text) {
  constexpr std::size_t most_marks = 30;
  std::string kept;
  for (std::size_t marks = 0; !text.empty();) {
    const utf8::Decoded next = utf8::decode(text);
    const utf8proc_category_t kind = category(next.code);
    const bool is_base = kind != UTF8PROC_CATEGORY_CF && kind != UTF8PROC_CATEGORY_LM &&
                         (kind < UTF8PROC_CATEGORY_MN || kind > UTF8PROC_CATEGORY_ME);
    marks = is_base ? 0 : marks + 1;
    if (marks <= most_marks) utf8::append(kept, next.code);
    text.remove_prefix(next.size);
  }
  return kept;
}

std::u32string normalised(std::string_view sentence) {
  if (is_ascii(sentence)) return {sentence.begin(), sentence.end()};
  const std::string text =
      mapped(without_piled_marks(sentence),
             UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_IGNORE | UTF8PROC_LUMP);
  std::u32string codes;
  for (std::string_view rest = text; !rest.empty();) {
    const utf8::Decoded next = utf8::decode(rest);
    codes += next.code;
    rest.remove_prefix(next.size);
  }
  return codes;
}

std::string folded(std::u32string_view codes) {
  constexpr char32_t end_of_latin = 0x250;
  std::string text;
  for (const char32_t code : codes)
    utf8::append(text, code >= 'A' && code <= 'Z' ? code + 32 : code);
  if (is_ascii(text)) return text;
  // In other scripts the marks are vowels, not accents.
  const int accents = codes.front() < end_of_latin ? UTF8PROC_STRIPMARK : 0;
  return mapped(text, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD | accents);
}

/// "1,200.5" and "1.200,5" give "1200.5", and "4,8" gives "4.8". Empty for "2.3.1".
std::string plain_number(std::string_view written) {
  std::string digits;
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (is_digit(static_cast<char32_t>(written[at]))) {
      digits += written[at];
      continue;
    }
    const std::size_t next = written.find_first_of(".,", at + 1);
    const bool three_follow = std::min(next, written.size()) - at == 4;
    const bool groups = written[at] == ',' || (next != none && written.find(',') != none);
    if (three_follow && groups && digits != "0") continue;
    if (next != none) return {};
    digits += '.';
  }
  return digits;
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view sentence) : codes_(normalised(sentence)) {}

  std::vector<Token> run() {
    while (at_ < codes_.size()) {
      if (is_unspaced(peek())) {
        read_unspaced();
      } else if (is_digit(peek()) || starts_fraction()) {
        read_number();
      } else if (is_letter(peek())) {
        read_word();
      } else {
        read_sign();
      }
    }
    return std::move(tokens_);
  }

 private:
  static constexpr std::size_t longest_number = 40;

  char32_t peek(std::size_t ahead = 0) const {
    return at_ + ahead < codes_.size() ? codes_[at_ + ahead] : U' ';
  }
  std::string since(std::size_t start) const {
    return folded(std::u32string_view(codes_).substr(start, at_ - start));
  }
  std::string take_word_parts() {
    const std::size_t start = at_;
    while (is_word_part(peek())) ++at_;
    return since(start);
  }

  /// The rest of "v2.3.1" or "q4-2026".
  std::string take_code_parts() {
    const std::size_t start = at_;
    while ((peek() == '-' || peek() == '.') && is_digit(peek(1))) {
      ++at_;
      while (is_word_part(peek())) ++at_;
    }
    return since(start);
  }

  /// The rest of "U.S.A.", without its stops.
  std::string take_initials() {
    std::string letters;
    while (peek() == '.' && peek(1) < 0x80 && is_letter(peek(1)) && !is_word_part(peek(2))) {
      ++at_;
      letters += take_word_parts();
    }
    if (!letters.empty() && peek() == '.') ++at_;
    return letters;
  }

  /// ".5" and "$.99", but not a full stop with no space after it.
  bool starts_fraction() const {
    return peek() == '.' && is_digit(peek(1)) &&
           (at_ == 0 || codes_[at_ - 1] == ' ' || codes_[at_ - 1] == '$');
  }

  void read_unspaced() {
    const std::size_t start = at_;
    while (is_unspaced(peek())) ++at_;
    tokens_.push_back({Token::Kind::unspaced, since(start)});
  }

  void read_number() {
    const std::size_t start = at_;
    while (is_digit(peek()) || ((peek() == '.' || peek() == ',') && is_digit(peek(1)))) ++at_;
    const std::string written = (codes_[start] == '.' ? "0" : "") + since(start);
    const std::string number = written.size() <= longest_number ? plain_number(written) : "";
    const std::string suffix = take_word_parts();
    const bool is_ordinal = suffix == "st" || suffix == "nd" || suffix == "rd" || suffix == "th";
    const bool is_measure = look_up(suffix).is_unit() || suffix == "m" || suffix == "b";
    if (number.empty() || !(suffix.empty() || is_ordinal || is_measure)) {
      tokens_.push_back({Token::Kind::code, written + suffix});
      return;
    }
    tokens_.push_back({Token::Kind::number, number});
    if (peek() == '\'' && peek(1) == 's') at_ += 2;
    if (!is_measure) return;
    // "$5m" and "5M" are millions; a bare "5m" could be metres or minutes, and stays a word.
    const bool is_money = start > 0 && category(codes_[start - 1]) == UTF8PROC_CATEGORY_SC;
    const bool is_large = is_money || codes_[at_ - 1] < 'a';
    const bool is_scale = is_large && (suffix == "m" || suffix == "b");
    tokens_.push_back({Token::Kind::word, !is_scale       ? suffix
                                          : suffix == "m" ? "million"
                                                          : "billion"});
  }

  void read_word() {
    const bool capitalised = category(peek()) == UTF8PROC_CATEGORY_LU;
    std::string word = take_word_parts();
    if (word.size() == 1) word += take_initials();
    const bool is_code = word.find_first_of("0123456789") != none;
    if (is_code) word += take_code_parts();
    tokens_.push_back(
        {is_code ? Token::Kind::code : Token::Kind::word, std::move(word), capitalised});
    // The digits of "ticket-12" name a thing; those of "ticket 12" might count.
    if (peek() == '-' && is_digit(peek(1))) {
      tokens_.push_back({Token::Kind::code, take_code_parts().substr(1)});
    }
    if (peek() == '\'' && is_word_part(peek(1))) read_contraction();
  }

  void read_contraction() {
    ++at_;
    const std::string ending = take_word_parts();
    std::string& word = tokens_.back().text;
    if (ending == "t" && word.ends_with('n')) {
      word = word == "won" || word == "can" || word == "shan" ? "will"
                                                              : word.substr(0, word.size() - 1);
      tokens_.push_back({Token::Kind::word, "not"});
    } else if (ending.size() > 2) {
      tokens_.push_back({Token::Kind::word, ending});
    }
  }

  void read_sign() {
    constexpr std::u32string_view meaningful = U"%~≈#<>";
    constexpr std::u32string_view pauses = U",;:.!?()—。、";
    const char32_t code = peek();
    const bool follows_word = at_ > 0 && (is_word_part(codes_[at_ - 1]) || codes_[at_ - 1] == '%');
    const bool is_minus = code == '-' && is_digit(peek(1)) && !follows_word;
    const bool is_inside_word = follows_word && is_word_part(peek(1)) && code < 0x80;
    ++at_;
    if (is_minus || meaningful.find(code) != none || category(code) == UTF8PROC_CATEGORY_SC) {
      tokens_.push_back({Token::Kind::sign, since(at_ - 1)});
    } else if (pauses.find(code) != none && !is_inside_word) {
      tokens_.push_back({Token::Kind::sign, code == ',' || code == '(' || code == ')' ? "," : "."});
    }
  }

  std::u32string codes_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view sentence) { return Tokenizer(sentence).run(); }

bool is_hiragana(char32_t code) { return code >= 0x3041 && code <= 0x309F; }

}  // namespace babelci::claims
