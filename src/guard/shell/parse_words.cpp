#include <algorithm>
#include <charconv>
#include <utility>

#include "core/text/utf8.hpp"
#include "guard/shell/parser.hpp"

namespace babelci::shell {
namespace {

constexpr std::size_t none = std::string_view::npos;

void append(Word& word, std::string_view text, bool quoted) {
  if (word.parts.empty() || word.parts.back().kind != Part::Kind::text ||
      word.parts.back().quoted != quoted) {
    word.parts.push_back({Part::Kind::text, quoted});
  }
  word.parts.back().text += text;
}

bool is_one_of(char c, std::string_view set) { return set.find(c) != none; }

void adopt_commands(Part& part, Word word) {
  for (Part& piece : word.parts) {
    for (Node& node : piece.inner) part.inner.push_back(std::move(node));
  }
}

/// Whether a `(` after the word opens an array or an extended glob.
bool opens_list(const Word& word) {
  if (word.parts.empty()) return false;
  const Part& last = word.parts.back();
  return last.kind == Part::Kind::text && !last.quoted && is_one_of(last.text.back(), "=?*+@!");
}

/// The length of zsh's qualifiers after a glob, as in `*.c(.om)`, or 0. They pick among its
/// matches. One that holds a command is not taken for them.
std::size_t qualifiers_length(const Word& word, std::string_view rest) {
  const std::size_t end = rest.find_first_of("()'\"`$;&|<>{ \t\n", 1);
  if (end == none || end == 1 || rest[end] != ')') return 0;
  const bool is_glob = std::any_of(word.parts.begin(), word.parts.end(), [](const Part& part) {
    return part.kind == Part::Kind::text && !part.quoted && part.text.find_first_of("*?") != none;
  });
  return is_glob && (end + 1 == rest.size() || is_delimiter(rest[end + 1])) ? end + 1 : 0;
}

std::size_t parameter_length(std::string_view text) {
  if (!text.empty() && is_one_of(text[0], "0123456789@*#?$!-")) return 1;
  return name_length(text);
}

}  // namespace

Word Parser::word() {
  Word word;
  while (!ended()) {
    if (at("<(") || at(">(")) {
      ++at_;
      substitution(word.parts.emplace_back(Part{Part::Kind::process, true, "<(...)"}));
    } else if (peek() == '(' && opens_list(word)) {
      word_list(word);
    } else if (is_delimiter(peek())) {
      if (peek() == '(') at_ += qualifiers_length(word, source_.substr(at_));
      break;
    } else if (!quoting_or_expansion(word)) {
      append(word, source_.substr(at_++, 1), false);
    }
  }
  return word;
}

Word Parser::required_word() {
  skip_blanks();
  if (!at_word()) fail_unexpected();
  return word();
}

bool Parser::quoting_or_expansion(Word& word) {
  if (take("\\")) {
    if (!ended() && !take("\n")) append(word, source_.substr(at_++, 1), true);
  } else if (take("'")) {
    const std::size_t close = source_.find('\'', at_);
    append(word, source_.substr(at_, close - at_), true);
    at_ = close + 1;
    if (close == none) fail("a ' is never closed");
  } else if (take("\"") || take("$\"")) {
    interpolated(word, '"');
  } else if (take("$'")) {
    ansi_quoted(word);
  } else if (peek() == '$') {
    dollar(word, false);
  } else if (take("`")) {
    backquoted(word, false);
  } else if (peek() == hole) {
    ++at_;
    word.parts.push_back({Part::Kind::opaque, false, "$..."});
  } else {
    return false;
  }
  return true;
}

/// The inside of double quotes, or with any other `closer` the whole of a here-document.
void Parser::interpolated(Word& word, char closer) {
  const bool in_quotes = closer == '"';
  if (at("\"")) append(word, "", true);
  while (!ended()) {
    if (in_quotes && take("\"")) return;
    if (peek() == '$') {
      dollar(word, true);
    } else if (take("`")) {
      backquoted(word, true);
    } else if (!take("\\\n")) {
      if (peek() == '\\' && is_one_of(peek(1), in_quotes ? "$`\\\"" : "$`\\")) ++at_;
      append(word, source_.substr(at_++, 1), true);
    }
  }
  if (in_quotes) fail("a \" is never closed");
}

void Parser::dollar(Word& word, bool quoted) {
  const Level level(*this);
  if (ended()) return;
  const std::size_t start = at_++;
  Part part{Part::Kind::opaque, quoted};
  if (at_arithmetic()) {
    enclosed(part, '(', ')');
  } else if (peek() == '(') {
    part.kind = Part::Kind::command;
    substitution(part);
  } else if (peek() == '{') {
    braced(part);
  } else if (const std::size_t size = parameter_length(source_.substr(at_))) {
    part.kind = Part::Kind::variable;
    part.text = source_.substr(at_, size);
    at_ += size;
  } else {
    append(word, "$", quoted);
    return;
  }
  if (part.kind != Part::Kind::variable) part.text = source_.substr(start, at_ - start);
  word.parts.push_back(std::move(part));
}

void Parser::braced(Part& part) {
  const std::size_t size = parameter_length(source_.substr(at_ + 1));
  if (size > 0 && (peek(size + 1) == '}' || source_.substr(at_ + size + 1, 3) == ":?}")) {
    part.kind = Part::Kind::variable;
    part.text = source_.substr(at_ + 1, size);
    part.required = peek(size + 1) != '}';
    at_ = source_.find('}', at_) + 1;
  } else {
    enclosed(part, '{', '}');
  }
}

/// From an opener to its closer, keeping only the commands inside.
void Parser::enclosed(Part& part, char opener, char closer) {
  part.kind = Part::Kind::opaque;
  Word inside;
  ++at_;
  for (std::size_t open = 1; open > 0;) {
    if (ended()) {
      fail(std::string("a ") + opener + " is never closed");
      break;
    }
    if (quoting_or_expansion(inside)) continue;
    const char c = source_[at_++];
    if (c == '(' && opener == '(') ++open;
    if (c == closer) --open;
  }
  adopt_commands(part, std::move(inside));
}

/// `((` starts arithmetic only if it ends in `))`. Otherwise it is a subshell in a subshell.
bool Parser::at_arithmetic() const {
  if (!at("((")) return false;
  std::size_t open = 0;
  for (std::size_t i = at_ + 1; i < source_.size(); ++i) {
    if (source_[i] == '(') ++open;
    if (source_[i] == ')' && --open == 0) return source_.substr(i + 1, 1) == ")";
  }
  return false;
}

void Parser::substitution(Part& part) {
  ++at_;
  ++open_substitutions_;
  // A line break inside does not start the body of a here-document from outside.
  std::vector<PendingDocument> outer = std::exchange(pending_, {});
  part.inner.push_back(sequence());
  for (PendingDocument& document : pending_) outer.push_back(std::move(document));
  pending_ = std::move(outer);
  --open_substitutions_;
  expect(")");
}

void Parser::word_list(Word& word) {
  const Level level(*this);
  Part part{Part::Kind::list, false, "(...)"};
  Node items{Node::Kind::test};
  take("(");
  for (skip_lines(); at_word() || at("|"); skip_lines()) {
    if (!take("|")) items.words.push_back(this->word());
  }
  expect(")");
  part.inner.push_back(std::move(items));
  word.parts.push_back(std::move(part));
}

void Parser::backquoted(Word& word, bool quoted) {
  std::string inside;
  while (!ended() && peek() != '`') {
    if (peek() == '\\' && is_one_of(peek(1), quoted ? "$`\\\"" : "$`\\")) ++at_;
    inside += source_[at_++];
  }
  if (!take("`")) fail("a ` is never closed");
  Script script = Parser(inside, depth_ + 1).script();
  if (!script.error.empty()) fail(std::move(script.error));
  word.parts.push_back({Part::Kind::command, quoted, "`" + inside + "`"});
  word.parts.back().inner.push_back(std::move(script.root));
}

void Parser::ansi_quoted(Word& word) {
  constexpr std::string_view letters = "abefnrtv\\'\"";
  constexpr std::string_view meanings = "\a\b\x1b\f\n\r\t\v\\'\"";
  std::string text;
  while (!ended() && peek() != '\'') {
    if (!take("\\")) {
      text += source_[at_++];
    } else if (const std::size_t index = letters.find(peek()); index != none) {
      text += meanings[index];
      ++at_;
    } else {
      const std::size_t hex_digits = take("x") ? 2 : take("u") ? 4 : take("U") ? 8 : 0;
      const std::string_view digits = source_.substr(at_, hex_digits > 0 ? hex_digits : 3);
      std::uint32_t code = '\\';
      const char* const first = digits.data();
      at_ += static_cast<std::size_t>(
          std::from_chars(first, first + digits.size(), code, hex_digits > 0 ? 16 : 8).ptr - first);
      utf8::append(text, std::min<char32_t>(code, 0x10FFFF));
    }
  }
  if (!take("'")) fail("a ' is never closed");
  append(word, text, true);
}

std::string Parser::document_text(const PendingDocument& document) {
  std::string body;
  while (!ended()) {
    while (document.strips_tabs && take("\t")) {
    }
    if (open_substitutions_ > 0 && at(document.delimiter) &&
        peek(document.delimiter.size()) == ')') {
      take(document.delimiter);
      break;
    }
    const std::size_t end = std::min(source_.find('\n', at_), source_.size());
    std::string_view line = source_.substr(at_, end - at_);
    at_ = std::min(end + 1, source_.size());
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line == document.delimiter) break;
    body.append(line).push_back('\n');
  }
  return body;
}

void Parser::read_documents() {
  for (const PendingDocument& document : std::exchange(pending_, {})) {
    const std::string body = document_text(document);
    if (document.literal) {
      append(*document.body, body, true);
      continue;
    }
    Parser inside(body, depth_ + 1);
    inside.interpolated(*document.body, '\n');
    // The lines after the document still run, so they are still read.
    if (error_.empty()) error_ = std::move(inside.error_);
  }
}

}  // namespace babelci::shell
