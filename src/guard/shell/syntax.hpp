#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

/// The grammar of POSIX sh with bash's common additions.
namespace babelci::shell {

/// Stands in a text for a stretch that is known only at run time. No real argument can hold it.
inline constexpr char hole = '\0';
inline constexpr std::size_t deepest_nesting = 64;

struct Node;

struct Part {
  enum class Kind : std::uint8_t {
    text,
    variable,  ///< `$name`, `${name}`
    command,   ///< `$(...)`, backquotes
    process,   ///< `<(...)`, `>(...)`
    list,      ///< An array's words, or an extended glob's.
    opaque,    ///< Arithmetic, `${name:-...}`.
  };
  Part(Kind kind = Kind::text, bool quoted = false, std::string text = {});

  Kind kind;
  bool quoted;
  bool required = false;    ///< `${name:?}`, which stops the shell when it is unset.
  std::string text;         ///< The characters, the variable's name, or else the source.
  std::vector<Node> inner;  ///< The commands that expanding it runs. A list's has its words.
};

struct Word {
  std::vector<Part> parts;

  /// Its text if it is one unquoted run of characters, else "".
  std::string_view plain() const;
};

struct Redirect {
  enum class Kind : std::uint8_t { read, write, append, duplicate, document };
  Kind kind = Kind::read;
  /// Shared with the parser, which meets a here-document's body only at the end of the line.
  std::shared_ptr<Word> word;
  bool is_standard = true;  ///< It moves the standard input or output, and no other descriptor.
};

struct Node {
  enum class Kind : std::uint8_t {
    simple,
    sequence,
    chain,  ///< Joined by `&&` and `||`.
    pipeline,
    subshell,
    branches,  ///< `if` and `case`: a condition and a body in turn.
    each,      ///< `for name in words`
    loop,
    function,
    test,  ///< Words that are expanded and not run.
  };
  Kind kind = Kind::sequence;
  bool after_failure = false;  ///< It follows `||`.
  bool negated = false;
  bool background = false;
  std::string name{};
  std::vector<Word> words{};
  std::vector<Redirect> redirects{};
  std::vector<Node> children{};
};

struct Script {
  Node root;          ///< As far as it could be read.
  std::string error;  ///< Empty when all of it could.
};

Script parse(std::string_view source);
/// PowerShell's commands in the same tree. Its expressions are kept only for the commands in them.
Script parse_powershell(std::string_view source);

/// The length of the variable name that `text` starts with.
std::size_t name_length(std::string_view text);

}  // namespace babelci::shell
