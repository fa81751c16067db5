#include <algorithm>
#include <array>

#include "guard/shell/parser.hpp"

namespace babelci::shell {
namespace {

Node only_child_or_all(Node node) {
  if (node.children.size() != 1) return node;
  return std::move(node.children.front());
}

struct Operator {
  std::string_view text;
  Redirect::Kind kind;
};

// Longer spellings come before their prefixes.
constexpr Operator operators[] = {
    {"<<<", Redirect::Kind::document}, {"<<-", Redirect::Kind::document},
    {"<<", Redirect::Kind::document},  {"&>>", Redirect::Kind::append},
    {"&>", Redirect::Kind::write},     {">>", Redirect::Kind::append},
    {">|", Redirect::Kind::write},     {"<>", Redirect::Kind::append},
    {">&", Redirect::Kind::duplicate}, {"<&", Redirect::Kind::read},
    {">", Redirect::Kind::write},      {"<", Redirect::Kind::read}};

}  // namespace

bool Parser::at_sequence_end() const {
  constexpr std::array closers{"then", "elif", "else", "fi", "do", "done", "esac", "}"};
  return ended() || at(")") || at(";;") || at(";&") ||
         std::any_of(closers.begin(), closers.end(),
                     [this](const char* closer) { return at_keyword(closer); });
}

Node Parser::sequence() {
  Node node;
  for (skip_lines(); !at_sequence_end(); skip_lines()) {
    node.children.push_back(chain());
    skip_blanks();
    if (at_sequence_end()) break;
    if (take("&")) {
      node.children.back().background = true;
    } else if (!take(";") && peek() != '\n') {
      fail_unexpected();
    }
  }
  return node;
}

Node Parser::chain() {
  Node node{Node::Kind::chain};
  node.children.push_back(pipeline());
  for (skip_blanks(); at("&&") || at("||"); skip_blanks()) {
    const bool after_failure = at("||");
    at_ += 2;
    skip_lines();
    node.children.push_back(pipeline());
    node.children.back().after_failure = after_failure;
  }
  return only_child_or_all(std::move(node));
}

Node Parser::pipeline() {
  bool negated = false;
  for (; take_keyword("!"); skip_blanks()) negated = true;
  Node node{Node::Kind::pipeline};
  node.children.push_back(command());
  for (skip_blanks(); !at("||") && (take("|&") || take("|")); skip_blanks()) {
    skip_lines();
    node.children.push_back(command());
  }
  Node whole = only_child_or_all(std::move(node));
  whole.negated = whole.negated || negated;
  return whole;
}

Node Parser::command() {
  const Level level(*this);
  const std::size_t start = at_;
  if (take_keyword("time") || take_keyword("coproc")) {
    skip_blanks();
    if (take_keyword("-p")) skip_blanks();
    if (at_keyword("!")) return pipeline();
  }
  Node node;
  if (!compound(node)) {
    if (error_.empty()) at_ = start;
    return simple();
  }
  for (skip_blanks(); redirect(node);) skip_blanks();
  return node;
}

bool Parser::compound(Node& node) {
  if (at_arithmetic()) {
    node.kind = Node::Kind::test;
    enclosed(node.words.emplace_back().parts.emplace_back(), '(', ')');
  } else if (take("(")) {
    node.kind = Node::Kind::subshell;
    node.children.push_back(sequence());
    expect(")");
  } else if (take_keyword("{")) {
    node = sequence();
    expect("}");
  } else if (take_keyword("if")) {
    node = conditional();
  } else if (take_keyword("while") || take_keyword("until")) {
    node.kind = Node::Kind::loop;
    node.children.push_back(sequence());
    node.children.push_back(loop_body());
  } else if (take_keyword("for") || take_keyword("select")) {
    node = for_loop();
  } else if (take_keyword("case")) {
    node = cases();
  } else if (take_keyword("[[")) {
    node = double_brackets();
  } else if (take_keyword("function")) {
    node = function(std::string(required_word().plain()));
  } else {
    return false;
  }
  return true;
}

Node Parser::simple() {
  Node node{Node::Kind::simple};
  if (at_sequence_end()) fail_unexpected();
  for (;; skip_blanks()) {
    if (redirect(node)) continue;
    if (!at_word()) break;
    node.words.push_back(word());
  }
  if (at("(") && node.words.size() == 1) return function(std::string(node.words[0].plain()));
  if (node.words.empty() && node.redirects.empty()) fail_unexpected();
  return node;
}

Node Parser::function(std::string name) {
  skip_blanks();
  if (take("(")) {
    skip_blanks();
    expect(")");
  }
  skip_lines();
  Node node{.kind = Node::Kind::function, .name = std::move(name)};
  node.children.push_back(command());
  return node;
}

Node Parser::conditional() {
  Node node{Node::Kind::branches};
  do {
    node.children.push_back(sequence());
    expect("then");
    node.children.push_back(sequence());
  } while (take_keyword("elif"));
  if (take_keyword("else")) {
    node.children.emplace_back();
    node.children.push_back(sequence());
  }
  expect("fi");
  return node;
}

Node Parser::cases() {
  Node node{Node::Kind::branches};
  node.words.push_back(required_word());
  skip_lines();
  expect("in");
  for (skip_lines(); !ended() && !at_keyword("esac"); skip_lines()) {
    Node patterns{Node::Kind::test};
    take("(");
    do {
      patterns.words.push_back(required_word());
      skip_blanks();
    } while (take("|"));
    expect(")");
    node.children.push_back(std::move(patterns));
    node.children.push_back(sequence());
    if (!take(";;&") && !take(";;") && !take(";&")) break;
  }
  expect("esac");
  return node;
}

Node Parser::for_loop() {
  Node node{Node::Kind::each};
  skip_blanks();
  if (at("((")) {
    node.kind = Node::Kind::loop;
    enclosed(node.words.emplace_back().parts.emplace_back(), '(', ')');
  } else {
    node.name = required_word().plain();
    skip_lines();
    if (take_keyword("in")) {
      for (skip_blanks(); at_word(); skip_blanks()) node.words.push_back(word());
    } else {
      node.words.emplace_back().parts.push_back({Part::Kind::variable, true, "@"});
    }
  }
  skip_blanks();
  take(";");
  skip_lines();
  node.children.push_back(loop_body());
  return node;
}

Node Parser::loop_body() {
  if (at_keyword("{")) return command();
  expect("do");
  Node body = sequence();
  expect("done");
  return body;
}

Node Parser::double_brackets() {
  Node node{Node::Kind::test};
  for (skip_lines(); !ended() && !at_keyword("]]"); skip_lines()) {
    if (at_word()) {
      node.words.push_back(word());
    } else {
      ++at_;  // Here `<`, `(` and `|` compare and group, and `#` after one is no comment.
      take("#");
    }
  }
  expect("]]");
  return node;
}

bool Parser::redirect(Node& node) {
  const std::size_t start = at_;
  while (peek() >= '0' && peek() <= '9') ++at_;
  const auto* const found = std::find_if(std::begin(operators), std::end(operators),
                                         [this](const Operator& known) { return at(known.text); });
  if (found == std::end(operators) || at("<(") || at(">(")) {
    at_ = start;
    return false;
  }
  const std::string_view descriptor = source_.substr(start, at_ - start);
  const bool is_standard = descriptor.empty() || descriptor == (found->text[0] == '<' ? "0" : "1");
  take(found->text);
  // zsh's way to overwrite, `>! file`.
  if (found->text.ends_with('>') && (take("! ") || (found->text == ">>" && take("|"))))
    skip_blanks();
  auto target = std::make_shared<Word>(required_word());
  if (found->text == "<<" || found->text == "<<-") {
    PendingDocument document{target, {}, false, found->text == "<<-"};
    for (const Part& part : target->parts) {
      document.delimiter += (part.kind == Part::Kind::variable ? "$" : "") + part.text;
      document.literal = document.literal || part.quoted;
    }
    target->parts.clear();
    pending_.push_back(std::move(document));
  }
  node.redirects.push_back({found->kind, std::move(target), is_standard});
  return true;
}

}  // namespace babelci::shell
