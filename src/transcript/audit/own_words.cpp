#include "transcript/audit/own_words.hpp"

#include <algorithm>

#include "core/text/utf8.hpp"
#include "transcript/audit/cue.hpp"
#include "transcript/audit/prose.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

/// A prompt with less is taken to be typed, whatever its form.
constexpr std::size_t shortest_document = 1200;
constexpr std::size_t longest_remark = 400;

bool is_machine_text(const ProseLine& line) {
  static const Cue signs{
      R"(^(>|\$ |\+ |//|/\*|\*/|#|\||@@|[{}\]]|\xE2[\x8E\x8F\x94\x95\x97\x9D]|at \S+ \())",
      R"(^\[?(\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d|[A-Z][a-z]{2} +\d+ \d\d:))",
      R"(^\[?((?i)error|fatal|warning|warn|hint|panic|traceback|npm (err|warn))[\]:!\[])",
      R"(^\[?(ERROR|WARN|WARNING|INFO|DEBUG|TRACE|FAIL|FAILED)\b)",
      R"(^\w+(Error|Exception|Warning):)",
      R"(^\S+\.\w+[:(]\d+)",
      R"(^\d+( [-+]|\xE2\x86\x92| *\||  ))",
      R"(^"[^"]*": )",
      R"(^\((use "|fail\)|pass\))|^\d+:\d+ |^Use "[^"]*" for more)",
      R"(\S   +\S.* \| |\w ?= ?\d+, \w+ ?= ?\d)",
      R"((\) \{|\);|=> \{|\S' \\)$|^--?[A-Za-z][\w-]* .* \\$)"};
  if (line.indent >= 4 && !line.is_item) return true;
  const auto marks = std::count_if(line.text.begin(), line.text.end(), [](char c) {
    return contains("{}[]<>=|\\;$", {&c, 1});
  });
  return static_cast<std::size_t>(marks) * 10 > line.text.size() || signs.is_in(line.text);
}

/// "I got this review:", after which the words are someone else's.
bool introduces_paste(const ProseLine& line) {
  static const Cue pasted{
      " (feedback|reviews?|comments?|logs?|output|errors?|warnings?|plan|report|issue|ticket|email|"
      "message|transcript|readme|docs|findings?|response|says|said|wrote|got|prints|shows) "};
  static const Cue own{" (my|our) ", " (rules?|constraints?|instructions?|guidelines?) "};
  if (!line.text.ends_with(':')) return false;
  const std::string plain = plain_words(sentences_of(line.text).back());
  return pasted.is_in(plain) && !own.is_in(plain);
}

bool is_title_of_rules(const ProseLine& line) {
  static const Cue rules{
      " (rules?|constraints?|guidelines?|guardrails?|restrictions?|conventions?|important|do "
      "not|never|boundaries) "};
  return line.is_title() && rules.is_in(plain_words(line.text));
}

/// Where a pasted text begins, or the count of lines.
std::size_t start_of_paste(const std::vector<ProseLine>& lines, std::size_t prompt_size) {
  const auto is_heading = [](const ProseLine& line) { return line.is_heading; };
  const bool is_document = prompt_size >= shortest_document &&
                           std::count_if(lines.begin(), lines.end(), is_heading) >= 2;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const bool is_plan = lines[at].is_heading && lines[at].text.starts_with("Plan");
    if (lines[at].is_heading && (is_document || is_plan)) return at;
    if (introduces_paste(lines[at])) return at + 1;
  }
  return lines.size();
}

/// People often add a remark of their own below what they paste.
bool is_closing_remark(const std::vector<ProseLine>& lines, std::size_t at) {
  const ProseLine& line = lines[at];
  return at + 1 == lines.size() && line.follows_blank && !line.is_item && line.indent == 0 &&
         line.text.size() <= longest_remark;
}

/// Whether a block that is marked as code or as a quotation comes between a line and the next.
bool is_followed_by_block(const ProseLine& line, const ProseLine& next) {
  const std::string_view between(line.text.data() + line.text.size(), next.text.data());
  return contains(between, "```") || is_machine_text(next);
}

void add_sentences(std::string_view line, std::string_view title, std::vector<OwnSentence>& own) {
  bool is_quoted = false;
  for (const std::string_view sentence : sentences_of(line)) {
    const bool opens_quote =
        sentence.starts_with('"') && sentence.find('"', 1) + 2 >= sentence.size();
    if (!is_quoted && !opens_quote) own.push_back({sentence, title});
    if (std::count(sentence.begin(), sentence.end(), '"') % 2 == 1) is_quoted = !is_quoted;
  }
}

/// Leaves out addresses, paths and identifiers, whose parts are in no language: the "com" of a
/// host.
std::string without_names(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t\n"));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    const std::string_view stem = word.substr(0, word.find_last_not_of(".)\"*_") + 1);
    if (stem.find_first_of("./\\_@=`") == std::string_view::npos) kept.append(word).append(" ");
  }
  return kept;
}

}  // namespace

std::vector<OwnSentence> own_sentences(std::string_view prompt) {
  const std::vector<ProseLine> lines = prose_lines(prompt);
  std::size_t paste = start_of_paste(lines, prompt.size());
  const bool is_introduced =
      paste > 0 && paste < lines.size() && lines[paste - 1].text.ends_with(':');
  if (is_introduced && is_followed_by_block(lines[paste - 1], lines[paste])) paste = lines.size();

  std::vector<OwnSentence> own;
  std::string_view title;
  bool is_among_rules = false;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const ProseLine& line = lines[at];
    if (line.is_title()) {
      title = line.text;
      // A brief that the user wrote has its rules under a heading. Another's plan does not count.
      if (line.is_heading || !is_among_rules)
        is_among_rules = !is_introduced && is_title_of_rules(line);
    } else if (!line.is_item) {
      title = {};
    }
    const bool is_own =
        at < paste || is_among_rules || (at > paste && is_closing_remark(lines, at));
    if (is_own && !line.is_heading && !is_machine_text(line)) {
      add_sentences(line.text, line.is_item && !line.is_title() ? title : "", own);
    }
  }
  return own;
}

bool is_english(std::string_view plain) {
  const std::vector<std::string_view> words = each_word(plain);
  return std::any_of(words.begin(), words.end(), [](std::string_view word) {
    return is_among("and are is it not of please should that the this to with you", word);
  });
}

bool is_foreign(std::string_view sentence, std::string_view plain) {
  constexpr std::string_view foreign_words =
      "que para por con una los las del nunca pero est\u00e1 n\u00e3o uma com voc\u00ea isso les "
      "des pas une est dans pour avec jamais ne le la el und nicht der das ist mit bitte ein eine "
      "nie keine niemals den che non della sono het een niet och att inte jest si\u0119 bir "
      "i\u00e7in yang tidak kh\u00f4ng";
  constexpr char32_t first_other_script = 0x370;
  std::size_t other_letters = 0;
  for (std::string_view rest = plain; !rest.empty();) {
    const utf8::Decoded next = utf8::decode(rest);
    if (next.code >= first_other_script) other_letters += next.size;
    rest.remove_prefix(next.size);
  }
  if (other_letters * 2 > sentence.size()) return true;
  const auto abound_in = [&](std::string_view text) {
    const std::vector<std::string_view> words = each_word(text);
    const auto found = static_cast<std::size_t>(std::count_if(
        words.begin(), words.end(),
        [&](std::string_view word) { return word.size() > 1 && is_among(foreign_words, word); }));
    return found >= 2 && found * 8 >= words.size();
  };
  return abound_in(plain) && abound_in(plain_words(without_names(sentence)));
}

}  // namespace babelci::transcript
