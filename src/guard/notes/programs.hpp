#pragma once

#include <optional>

#include "guard/notes/ban.hpp"
#include "guard/notes/tokens.hpp"

/// What the reader knows about programs, and how notes spell their commands.
namespace babelci::notes {

struct Program {
  enum class Name : std::uint8_t {
    plain,   ///< It means the program even without backticks.
    common,  ///< It is also an everyday word, or a language.
  };
  std::string_view programs;
  Name name;
  /// Programs of one family do the same job, so that naming one can rule out another.
  std::string_view family{};
  bool has_subcommands = false;
};

const Program* known_program(std::string_view name);
/// As `dev` and `db:push` do, in backticks.
bool names_package_script(const Token& token);
/// Whether a program shares its name with a library, a function or a colour.
bool is_also_code(std::string_view name);
bool are_rivals(std::string_view a, std::string_view b);

/// How sure the sentence is that it speaks of a command.
enum class Hint : std::uint8_t { none, is_run };

/// A command in backticks, or in plain words, at the start of `tokens`, which then move past it.
std::optional<std::string> take_command(Tokens& tokens, Hint hint);

inline constexpr std::string_view package_managers = "{npm,pnpm,yarn,bun}";
inline constexpr std::string_view placeholder_name = "some_name";

/// The text with `stand_in` for each `<placeholder>`.
std::string filled_in(std::string word, std::string_view stand_in);

/// The text with a plain word for each placeholder such as `<file>`, and without a prompt.
std::string runnable(std::string_view command);

/// A ban on exactly this command. Empty when it is a whole pipeline, or a sample of wording.
std::optional<Ban> ban_on_command(std::string_view command);

/// Whether its program is a known one or a script, or it has an option.
bool is_surely_command(const Ban& ban);

/// Uses of a banned command that change nothing, such as `git stash list`, as words to add to it.
Words harmless_uses(const Words& command);

}  // namespace babelci::notes
