#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>

#include "core/text/text.hpp"

namespace babelci::test {

/// Makes shell text in which every command runs and every value can be known beforehand. The
/// programs are `p` and `q`, which must succeed, and `$HOME` has the folders `a` and `a/b`.
class ScriptMaker {
 public:
  explicit ScriptMaker(std::uint32_t seed) : random_(seed) {}

  std::string script() {
    std::string text = "one=1 two='2  3' none=; list=(x 'y z'); ";
    return text + statements(3, Scope::top);
  }

 private:
  /// A shell that is started anew has none of the variables.
  enum class Scope { top, function, child };

  std::size_t below(std::size_t bound) { return random_() % bound; }

  std::string any(std::initializer_list<const char*> choices) {
    return choices.begin()[below(choices.size())];
  }

  std::string piece(Scope scope) {
    switch (below(scope == Scope::child ? 4 : 7)) {
      case 0:
      case 1:
        return any({"a", "-f", "--to=b", "1.c", "x:y", "%", "a#b", "é", "@", "{}", "{a}", "do"});
      case 2:
        return any({"'a b'",          "''",    R"("")",      R"("c  d")",    R"('"')",
                    R"("'")",         R"(\ )", R"(\;)",      R"("\$x\y\\")", R"('$one')",
                    R"($'\t\x41\'')", "'*'",   R"(\*)",      "'#'",          R"(\{a,b\})",
                    "\\\n",           "'\n'",  "\"a\\\nb\"", R"("~")",       R"("&&")"});
      case 3:
        return any({"{m,n}", "{,o}", "{m,{n,'o p'}}", "$(echo a)", "$(echo 'a  b')",
                    R"x("$(echo 'a  b')")x", "`echo c`", "$(printf '%s-' a b)", R"x("$(pwd)")x",
                    R"("$HOME")", R"x("$(echo "$(echo '"')")")x", R"x("$(echo a; )")x", "$(echo)",
                    "\"$(cat <<'END'\nit's ) $x\nEND\n)\""});
      case 4:
        return any({"${one}", "${two}", R"("$two")", "${none}", R"("$none")", R"("<$one>")",
                    "${one:-9}", R"("${two%3}")", R"("${one:?}")"});
      case 5:
        return any(
            {R"("${list[@]}")", "${list[@]}", R"("${list[*]}")", R"("${list[1]}")", "${list}"});
      default:
        return scope == Scope::function ? any({"$1", R"("$2")", R"("$@")", "$*", R"("$*")"}) : "z";
    }
  }

  std::string word(Scope scope) {
    if (below(20) == 0) return any({"~", "~/a"});
    std::string text = below(2) == 0 ? "w" : "";
    for (std::size_t count = 1 + below(3); count > 0; --count) text += piece(scope);
    return text;
  }

  std::string words(Scope scope) {
    std::string text;
    for (std::size_t count = below(4); count > 0; --count) {
      text += any({" ", " ", "\t", " \\\n "});
      text += word(scope);
    }
    return text;
  }

  std::string command(Scope scope) {
    std::string text = any({"", "", "", "", "V=1 ", "env -u U V='a b' ", "command ", "nice -n 1 ",
                            "2>/dev/null ", "env nice "});
    text += any({"p", "q", "'p'", R"(\q)", R"(p"")", "~/bin/p"});
    text += words(scope);
    return text + any({"", "", "", "", " 2>&1", " >out", " >> 'o t'", " 2>~/err", " <<<'q no'"});
  }

  std::string statements(int depth, Scope scope) {
    std::string text = statement(depth, scope);
    for (std::size_t count = below(3); count > 0; --count) {
      text += any({"; ", "\n", " && ", " &&\n", "; false || ", " # q 'no\n", "\n\n"});
      text += statement(depth, scope);
    }
    return text;
  }

  std::string statement(int depth, Scope scope) {
    if (depth == 0 || below(2) == 0) return command(scope);
    const std::size_t kind = below(18);
    const bool is_new_shell = kind == 7 || kind == 8;
    const std::string body =
        statements(depth - 1, is_new_shell || scope == Scope::child ? Scope::child
                              : kind == 6                           ? Scope::function
                                                                    : scope);
    const std::string name = text::format("N{}", ++names_);
    const std::string more = kind == 0 || kind == 14 ? command(scope) : words(scope);
    switch (kind) {
      case 0: return text::format("{{ {}; }} | {}", body, more);
      case 1: return text::format("( cd ~/a && cd {} && {} )", any({"b", ".", "..", "b/.."}), body);
      case 2: return text::format("if p{}; then {}; fi", more, body);
      case 3: return text::format("for {0} in 1{1}; do q \"${0}\"; done", name, more);
      case 4: return text::format("for {} in 1 2; do {}; done", name, body);
      case 5: return text::format("case a in (b|a) {};; esac", body);
      case 6: return text::format("{0}() {{ {1}; }} && {0} 1 '2 2'{2}", name, body, more);
      case 7: return any({"bash -c ", "env bash -ec "}) + text::shell_word(body);
      case 8: return text::format("{{ bash <<'{0}'\n{1}\n{0}\n}}", name, body);
      case 9: return "eval " + text::shell_word(body);
      case 10: return text::format("{{ p <<'{0}'\nq no\n{0}\n}}", name);
      case 11: return text::format("{{ {}; }} >out", body);
      case 12: return text::format("echo a b | xargs p{}", more);
      case 15: return any({"E='e  f' ", "env E=1 ", "export E=g; "}) + R"(bash -c 'q $E "$E"')";
      case 16: return text::format("while false; do :; done; ! false && {}", body);
      case 13: return "printf '%s\\n' a b | xargs -I '^' q '<^>'";
      case 14: return text::format("{}=$( {}\n)", name, more);
      default:
        return scope == Scope::child ? "p"
                                     : any({"one=5", "two+=' 4'", "list+=(\"$one\")", "(one=6)"});
    }
  }

  std::mt19937 random_;
  int names_ = 0;
};

}  // namespace babelci::test
