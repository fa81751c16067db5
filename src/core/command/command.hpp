#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/result.hpp"
#include "core/os/console.hpp"

/// Commands are constant data. The parser, the help, the manual and the completions all read it,
/// and start-up builds a parser only for the command that was asked for.
namespace babelci::app {

/// Exit codes. A command that runs another program may pass that program's code on.
enum class Exit : std::uint8_t { pass = 0, fail = 1, could_not_check = 2, review = 3 };

/// Orders exits from best to worst: pass, review, fail, could not check.
Exit worse(Exit a, Exit b);

/// "PASS", "FAIL", "ERROR" or "REVIEW".
std::string_view verdict_for(Exit exit);

struct Parameter {
  enum class Count : std::uint8_t { optional, required, any, at_least_one };

  /// `--expect` or `-v,--verbose` for an option; `FILE` for an operand.
  std::string_view name;
  std::string_view help;
  /// An option's placeholder. An option without one is a flag.
  std::string_view value{};
  Count count = Count::optional;
  /// The values allowed, joined by `|`. Empty allows any.
  std::string_view choices{};
  /// In place of `choices`, where another table holds them.
  std::vector<std::string_view> (*list_choices)() = nullptr;

  /// The values allowed. None allows any.
  std::vector<std::string_view> allowed() const;

  constexpr bool is_operand() const { return !name.starts_with('-'); }
  constexpr bool is_flag() const { return !is_operand() && value.empty(); }
  constexpr bool repeats() const { return count == Count::any || count == Count::at_least_one; }
  constexpr bool is_required() const {
    return count == Count::required || count == Count::at_least_one;
  }
  /// The name that Arguments knows it by: the long one.
  constexpr std::string_view key() const { return name.substr(name.rfind(',') + 1); }
};

inline constexpr Parameter json_flag{"--json", "Print the result as JSON"};
inline constexpr Parameter strict_flag{"--strict", "Exit 3 when something needs review"};

/// What was typed. Asking for a parameter that the command did not declare throws.
class Arguments {
 public:
  void set(std::string_view key, std::vector<std::string> values);

  bool declares(std::string_view key) const;
  bool has(std::string_view key) const { return !values(key).empty(); }
  std::optional<std::string> value(std::string_view key) const;
  /// The value of a required parameter.
  const std::string& operator[](std::string_view key) const { return values(key).at(0); }
  const std::vector<std::string>& values(std::string_view key) const;
  /// A whole number in a range, or an Error that names the option.
  Result<std::optional<std::int64_t>> integer(std::string_view key, std::int64_t lowest,
                                              std::int64_t highest) const;

 private:
  std::vector<std::pair<std::string_view, std::vector<std::string>>> given_;
};

struct Command {
  std::string_view name;     ///< Its words: `verify`, `guard check`.
  std::string_view summary;  ///< One line, with no full stop.
  std::string_view details;  ///< Paragraphs, separated by a newline.
  std::span<const Parameter> parameters;
  std::string_view examples;  ///< One command a line.
  /// An Error is printed by the front end, and exits 2.
  Result<Exit> (*run)(const Arguments& arguments, os::Console& console);
};

using Commands = std::span<const Command* const>;

}  // namespace babelci::app
