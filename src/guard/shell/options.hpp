#pragma once

#include "guard/shell/reading.hpp"

namespace babelci::shell {

/// Whether `word` is in a list of words separated by spaces.
bool listed(std::string_view list, std::string_view word);
bool is_option(std::string_view word);
/// A program's base name, without `.exe`.
std::string_view program_name(std::string_view word);
/// The argument from an offset on, such as the value in `of=FILE`.
Arg tail_of(const Arg& arg, std::size_t offset);

/// A command line split as getopt would.
struct Options {
  enum class Order { anywhere, before_operands };
  struct Option {
    std::string name;  ///< With its dashes.
    Arg value;
  };

  /// `valued` lists the options that take a value, such as "-t --target-directory". One with a
  /// final `?` takes only a value that is attached to it.
  Options(Args arguments, std::string_view valued, Order order = Order::anywhere);

  bool has(std::string_view names) const { return value(names) != nullptr; }
  /// The value of the last option among `names`.
  const Arg* value(std::string_view names) const;

  std::vector<Option> given;
  std::vector<Arg> operands;
};

/// git's options that come before the subcommand and take a value.
inline constexpr std::string_view git_valued_options =
    "-C -c --git-dir --work-tree --namespace --config-env --attr-source --super-prefix";

}  // namespace babelci::shell
