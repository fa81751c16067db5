#pragma once

#include <string>
#include <string_view>
#include <vector>

/// What is known of how programs are spelt and how their words read.
namespace babelci::guard {

/// How a program's options read. One that is not listed may or may not take the next word, and
/// both readings are tried.
struct Grammar {
  std::string_view programs{};
  std::string_view valued{};
  std::string_view flags{};
  bool takes_targets = false;  ///< Each operand is a job of its own, as in `make clean deploy`.
};

const Grammar& grammar_of(std::string_view program);

/// The name that stands for a program under all of its names: `pip` for `pip3.12`.
std::string_view family_of(std::string_view program);

/// The program that a stand-in such as `gradlew` runs, in words. Empty for any other.
std::vector<std::string_view> stood_in_for(std::string_view program);

using Words = std::vector<std::string_view>;

/// At the end of a spelling: no operand may follow.
inline constexpr std::string_view no_more = " ";

/// The other ways to say the same leading operands to a program.
std::vector<Words> other_spellings(std::string_view program, const Words& operands);

/// The choices of `{a,b}`, or else the word itself.
Words choices_in(std::string_view word);

}  // namespace babelci::guard
