#include <algorithm>
#include <utility>

#include "core/text/text.hpp"
#include "guard/shell/options.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::shell {
namespace {

constexpr std::string_view powershell_keywords =
    "if elseif else switch for foreach while do until try catch finally trap function filter param "
    "begin process end class enum using";

/// The name of an expression that is one string or variable, and nothing more.
constexpr std::string_view plain_value = "value";

/// The shell's name for one of PowerShell's variables, whose case does not count.
std::string variable_named(std::string_view name) {
  std::string lower = text::ascii_lower(name);
  if (listed("home env:home env:userprofile", lower)) return "HOME";
  if (lower == "pwd") return "PWD";
  return lower.starts_with("env:") && lower.size() > 4 ? std::string(name.substr(4)) : lower;
}

Word word_of(std::string text) { return {{{Part::Kind::text, false, std::move(text)}}}; }

/// A statement is a command when it starts with a bare word or `&`, and otherwise an expression.
/// As in the shell's parser, the first error moves the cursor to the end.
class PowerShellParser {
 public:
  explicit PowerShellParser(std::string_view source) : rest_(source) {}

  Script script() {
    Node root = statements();
    if (!rest_.empty()) fail(text::format("`{}` is out of place", rest_[0]));
    return {std::move(root), std::move(error_)};
  }

 private:
  bool at(std::string_view any) const {
    return !rest_.empty() && any.find(rest_[0]) != std::string_view::npos;
  }
  bool at_end() const { return rest_.empty() || at(";\n|)}&"); }

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  std::string_view take_until(std::string_view end) {
    const std::size_t size = rest_.find(end);
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(std::min(taken.size() + end.size(), rest_.size()));
    if (size == std::string_view::npos) fail(text::format("`{}` is missing", text::trim(end)));
    return taken;
  }

  void fail(std::string message) {
    if (error_.empty()) error_ = std::move(message);
    rest_ = {};
  }

  void skip_blanks() {
    while (take(" ") || take("\t") || take("\r") || take("`\n") || take("`\r\n") ||
           (take("<#") && !take_until("#>").empty())) {
    }
    if (at("#")) rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
  }

  void skip_lines() {
    for (skip_blanks(); take("\n");) skip_blanks();
  }

  /// The letters that the rest starts with, in lower case, if they are a whole word.
  std::string keyword() const {
    const std::string_view word = rest_.substr(0, name_length(rest_.substr(0, 12)));
    const bool ends = rest_.substr(word.size(), 1).find_first_not_of(" \t\r\n({;}") != 0;
    return ends ? text::ascii_lower(word) : "";
  }

  Node statements() {
    Node node;
    for (skip_lines(); !rest_.empty() && !at(")}"); skip_lines()) {
      if (!take(";") && !take("&&") && !take("||") && !take("|")) {
        node.children.push_back(pipeline());
        // cmd puts one `&` between commands.
        if (!rest_.starts_with("&&")) take("&");
      }
    }
    return node;
  }

  Node block(std::string_view closer) {
    if (++depth_ > deepest_nesting) fail("it nests too deeply");
    Node node = statements();
    --depth_;
    if (!take(closer)) fail(text::format("`{}` is missing", closer));
    return node;
  }

  Node pipeline() {
    if (++depth_ > deepest_nesting) fail("it nests too deeply");
    Node node{Node::Kind::pipeline};
    node.children.push_back(statement(true));
    while (!rest_.starts_with("||") && take("|")) {
      skip_lines();
      node.children.push_back(statement(false));
    }
    --depth_;
    return node.children.size() == 1 ? std::move(node.children[0]) : std::move(node);
  }

  Node statement(bool is_first) {
    const std::string word = is_first ? keyword() : "";
    if (listed("return throw", word)) {
      rest_.remove_prefix(word.size());
      skip_blanks();
      return at_end() ? Node() : pipeline();
    }
    if (take("&") || take(". ")) return command();
    if (listed(powershell_keywords, word) || at("$'\"({[@-+!,0123456789")) return expression();
    return command();
  }

  Node command() {
    Node node{Node::Kind::simple};
    for (skip_blanks(); !at_end(); skip_blanks()) {
      if (take(",")) {
        skip_lines();
      } else if (!redirect(node) && !take("--% ")) {
        node.words.push_back(word());
      }
    }
    // On Windows the case of a program's name does not count.
    if (!node.words.empty() && name_length(node.words[0].plain()) > 0 &&
        node.words[0].plain().find_first_of("-/") == std::string_view::npos) {
      node.words[0] = word_of(text::ascii_lower(node.words[0].plain()));
    }
    return node;
  }

  Node expression() {
    Node node{Node::Kind::test};
    bool is_value = true;
    for (skip_blanks(); !at_end(); skip_blanks()) {
      if (take("=")) return assignment(std::move(node), is_value);
      if (redirect(node)) continue;
      if (keyword() == "in") {
        rest_.remove_prefix(2);
        return assignment(std::move(node), false);
      }
      Word piece;
      const bool is_block = at("{");
      if (!value(piece)) {
        is_value = false;
        rest_.remove_prefix(std::max<std::size_t>(name_length(rest_), 1));
        continue;
      }
      node.words.push_back(std::move(piece));
      // A keyword's last block ends its statement.
      skip_blanks();
      if (is_block && !at(".)") && !listed(powershell_keywords, keyword())) break;
    }
    const bool is_passed_on = at("|") || !node.redirects.empty();
    if (!is_value || node.words.size() != 1) return node;
    node.name = plain_value;
    if (is_passed_on) {
      node.name.clear();
      node.kind = Node::Kind::simple;
      node.words.insert(node.words.begin(), word_of("echo"));
    }
    return node;
  }

  /// What follows the `=`. Only a plain value is kept for a plain variable.
  Node assignment(Node target, bool is_plain) {
    const bool is_setting = std::exchange(last_was_setting_, false);
    skip_lines();
    const std::string_view number = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    Node source = at_end() ? Node() : pipeline();
    if (target.words.size() != 1 || target.words[0].parts.size() != 1 ||
        target.words[0].parts[0].kind != Part::Kind::variable) {
      Node both;
      both.children.push_back(std::move(target));
      both.children.push_back(std::move(source));
      return both;
    }
    Word word = word_of(target.words[0].parts[0].text + "=");
    if (is_plain && is_setting && !number.empty() && source.words.empty()) {
      word.parts[0].text += number;
    } else if (is_plain && source.name == plain_value) {
      for (Part& part : source.words[0].parts) word.parts.push_back(std::move(part));
    } else {
      word.parts.emplace_back(Part::Kind::opaque, true, "$...").inner.push_back(std::move(source));
    }
    Node node{Node::Kind::simple};
    if (is_setting) node.words.push_back(word_of("export"));
    node.words.push_back(std::move(word));
    return node;
  }

  bool redirect(Node& node) {
    const bool has_stream = at("123456*") && rest_.substr(1).starts_with('>');
    if (!has_stream && !at("<>")) return false;
    const bool is_standard = !has_stream || at("1*");
    if (has_stream) rest_.remove_prefix(1);
    if (take(">&1") || take(">&2")) return true;
    const Redirect::Kind kind = take(">>")  ? Redirect::Kind::append
                                : take(">") ? Redirect::Kind::write
                                            : Redirect::Kind::read;
    if (kind == Redirect::Kind::read) take("<");
    skip_blanks();
    Word file = word();
    if (file.parts.size() == 1 && listed("null nul NUL", file.parts[0].text)) {
      file = word_of("/dev/null");
    }
    node.redirects.push_back({kind, std::make_shared<Word>(std::move(file)), is_standard});
    return true;
  }

  Word word() {
    Word word;
    while (!at_end() && !at(" \t\r,<>")) {
      if (value(word)) {
        const bool is_known = word.parts.back().kind == Part::Kind::text;
        // `$file.Name` is a property.
        if (!is_known && at(".[")) word.parts.back().kind = Part::Kind::opaque;
        continue;
      }
      const bool escaped = take("`");
      if (!rest_.empty()) add_character(word, escaped);
    }
    return word;
  }

  void add_character(Word& word, bool quoted) {
    if (word.parts.empty() || word.parts.back().kind != Part::Kind::text ||
        word.parts.back().quoted != quoted) {
      word.parts.emplace_back(Part::Kind::text, quoted);
    }
    word.parts.back().text += rest_[0] == '\\' ? '/' : rest_[0];
    rest_.remove_prefix(1);
  }

  /// Takes a string, a variable or something in brackets, if that comes next.
  bool value(Word& word) {
    if (take("@'")) {
      word.parts.emplace_back(Part::Kind::text, true, std::string(take_until("\n'@")));
    } else if (take("@\"")) {
      interpolated(word, "\n\"@");
    } else if (take("'")) {
      std::string text(take_until("'"));
      while (take("'")) text.append("'").append(take_until("'"));
      std::replace(text.begin(), text.end(), '\\', '/');
      word.parts.emplace_back(Part::Kind::text, true, std::move(text));
    } else if (take("\"")) {
      interpolated(word, "\"");
    } else if (take("(") || take("@(")) {
      word.parts.emplace_back(Part::Kind::command, true, "(...)").inner.push_back(block(")"));
    } else if (take("{") || take("@{")) {
      word.parts.emplace_back(Part::Kind::opaque, true, "{...}").inner.push_back(block("}"));
    } else {
      return dollar(word);
    }
    return true;
  }

  bool dollar(Word& word) {
    if (take("$(")) {
      word.parts.emplace_back(Part::Kind::command, true, "$(...)").inner.push_back(block(")"));
      return true;
    }
    std::string_view name;
    if (take("${")) {
      name = take_until("}");
    } else if (at("$") && name_length(rest_.substr(1)) > 0) {
      std::size_t size = name_length(rest_.substr(1));
      if (rest_.substr(size + 1, 1) == ":") size += 1 + name_length(rest_.substr(size + 2));
      name = rest_.substr(1, size);
      rest_.remove_prefix(size + 1);
    } else {
      return false;
    }
    last_was_setting_ = text::ascii_lower(name).starts_with("env:");
    word.parts.emplace_back(name.empty() ? Part::Kind::opaque : Part::Kind::variable, true,
                            variable_named(name));
    return true;
  }

  void interpolated(Word& word, std::string_view closer) {
    word.parts.emplace_back(Part::Kind::text, true);
    while (!rest_.empty()) {
      const bool doubled = closer == "\"" && rest_.starts_with("\"\"") && take("\"");
      if (!doubled && take(closer)) return;
      if (take("`n")) {
        word.parts.emplace_back(Part::Kind::text, true, "\n");
      } else if (take("`") ? !rest_.empty() : !dollar(word)) {
        add_character(word, true);
      }
    }
    fail("a \" is never closed");
  }

  std::string_view rest_;
  std::size_t depth_ = 0;
  bool last_was_setting_ = false;
  std::string error_;
};

}  // namespace

Script parse_powershell(std::string_view source) { return PowerShellParser(source).script(); }

}  // namespace babelci::shell
