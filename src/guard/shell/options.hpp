#pragma once

#include "guard/shell/reading.hpp"

namespace babelci::shell {

/// Whether `word` is in a list of words separated by spaces.
bool listed(std::string_view list, std::string_view word);
bool is_option(std::string_view word);
/// A program's base name, without `.exe` or `.cmd`.
std::string_view program_name(std::string_view word);
/// The argument from an offset on, such as the value in `of=FILE`.
Arg tail_of(const Arg& arg, std::size_t offset);

/// The arguments without the first `count`, or none.
Args after(Args arguments, std::size_t count);
/// Those that follow `--`. Empty when there is no such word.
std::optional<Args> after_dashes(Args arguments);
/// Whether the argument stands for only some of the files below its text, which it does not name.
bool is_some_below(const Arg& arg);
/// The words as one text, with spaces between.
Arg joined(Args words);

/// The first row of a table whose `programs` lists this one.
template <class Row, std::size_t size>
const Row* row_for(const Row (&table)[size], std::string_view program) {
  for (const Row& row : table) {
    if (listed(row.programs, program)) return &row;
  }
  return nullptr;
}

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
  std::vector<Arg> values(std::string_view names) const;

  std::vector<Option> given;
  std::vector<Arg> operands;
};

inline constexpr Options::Order in_front = Options::Order::before_operands;

}  // namespace babelci::shell
