#pragma once

#include "guard/shell/syntax.hpp"

namespace babelci::shell {

/// Recursive descent. The first error is kept and moves the cursor to the end, which ends every
/// loop and leaves the commands that were read before it.
class Parser {
 public:
  Parser(std::string_view source, std::size_t depth) : source_(source), depth_(depth) {}
  Script script();

 private:
  struct PendingDocument {
    std::shared_ptr<Word> body;
    std::string delimiter;
    bool literal;
    bool strips_tabs;
  };

  /// Counts one level of recursion while it lives.
  class Level {
   public:
    explicit Level(Parser& parser) : parser_(parser) {
      if (++parser_.depth_ > deepest_nesting) parser_.fail("it nests too deeply");
    }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --parser_.depth_; }

   private:
    Parser& parser_;
  };

  // parse_commands.cpp
  Node sequence();
  Node chain();
  Node pipeline();
  Node command();
  bool compound(Node& node);
  Node simple();
  Node conditional();
  Node cases();
  Node for_loop();
  Node loop_body();
  Node double_brackets();
  Node function(std::string name);
  bool redirect(Node& node);
  bool at_sequence_end() const;

  // parse_words.cpp
  Word word();
  Word required_word();
  bool quoting_or_expansion(Word& word);
  void interpolated(Word& word, char closer);
  void dollar(Word& word, bool quoted);
  void braced(Part& part);
  void substitution(Part& part);
  void backquoted(Word& word, bool quoted);
  void ansi_quoted(Word& word);
  void enclosed(Part& part, char opener, char closer);
  void word_list(Word& word);
  bool at_arithmetic() const;
  void read_documents();
  std::string document_text(const PendingDocument& document);

  // parser.cpp
  bool ended() const { return at_ >= source_.size(); }
  char peek(std::size_t ahead = 0) const;
  bool at(std::string_view text) const { return source_.substr(at_).starts_with(text); }
  bool take(std::string_view text);
  bool at_keyword(std::string_view keyword) const;
  bool take_keyword(std::string_view keyword);
  void expect(std::string_view keyword);
  bool at_word() const;
  void skip_blanks();
  void skip_lines();
  void fail(std::string message);
  void fail_unexpected();

  std::string_view source_;
  std::size_t at_ = 0;
  std::size_t depth_;
  std::size_t open_substitutions_ = 0;
  std::string error_;
  std::vector<PendingDocument> pending_;
};

/// Whether the character ends an unquoted word.
bool is_delimiter(char c);

}  // namespace babelci::shell
