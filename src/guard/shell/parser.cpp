#include "guard/shell/parser.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::shell {

bool is_delimiter(char c) {
  return std::string_view(" \t\r\n;&|()<>").find(c) != std::string_view::npos;
}

std::size_t name_length(std::string_view text) {
  std::size_t size = 0;
  for (const char c : text) {
    const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    if (!letter && (size == 0 || c < '0' || c > '9')) break;
    ++size;
  }
  return size;
}

Part::Part(Kind kind, bool quoted, std::string text)
    : kind(kind), quoted(quoted), text(std::move(text)) {}

std::string_view Word::plain() const {
  if (parts.size() != 1 || parts[0].kind != Part::Kind::text || parts[0].quoted) return {};
  return parts[0].text;
}

Script parse(std::string_view source) { return Parser(source, 0).script(); }

Script Parser::script() {
  Node root = sequence();
  if (!ended()) fail_unexpected();
  return {std::move(root), std::move(error_)};
}

char Parser::peek(std::size_t ahead) const {
  return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\n';
}

bool Parser::take(std::string_view text) {
  if (!at(text)) return false;
  at_ += text.size();
  return true;
}

bool Parser::at_keyword(std::string_view keyword) const {
  return at(keyword) && is_delimiter(peek(keyword.size()));
}

bool Parser::take_keyword(std::string_view keyword) { return at_keyword(keyword) && take(keyword); }

void Parser::expect(std::string_view keyword) {
  if (!(keyword == ")" ? take(keyword) : take_keyword(keyword))) {
    fail(text::format("`{}` is missing", keyword));
  }
}

bool Parser::at_word() const { return !is_delimiter(peek()) || at("<(") || at(">("); }

void Parser::skip_blanks() {
  while (take(" ") || take("\t") || take("\r") || take("\\\n") || take("\\\r\n")) {
  }
  if (peek() == '#') at_ = std::min(source_.find('\n', at_), source_.size());
}

void Parser::skip_lines() {
  for (skip_blanks(); take("\n"); skip_blanks()) read_documents();
}

void Parser::fail(std::string message) {
  if (error_.empty()) error_ = std::move(message);
  at_ = source_.size();
}

void Parser::fail_unexpected() {
  const std::string_view rest = source_.substr(at_, 40);
  fail(ended() ? "it ends too early"
               : text::format("`{}` is out of place",
                              text::excerpt(rest.substr(0, rest.find_first_of(" \n", 1)), 20)));
}

}  // namespace babelci::shell
