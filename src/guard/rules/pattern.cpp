#include "guard/rules/pattern.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::guard {
namespace {

std::shared_ptr<const re2::RE2> compiled(std::string_view pattern) {
  re2::RE2::Options options;
  options.set_log_errors(false);
  return std::make_shared<const re2::RE2>(re2::StringPiece(pattern.data(), pattern.size()),
                                          options);
}

bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

bool is_plain_escape(std::string_view rest) {
  return rest.size() > 1 && is_among(rest[1], R"(dDsSwWt!"#$%&'()*+,-./:;<=>?@[\]^`{|}~ )");
}

/// The length of the `[...]` that the pattern starts with, or 0 unless it is a plain one.
std::size_t plain_class_size(std::string_view rest) {
  const std::size_t first = rest.starts_with("[^") ? 2 : 1;
  for (std::size_t i = first; i < rest.size(); ++i) {
    const std::string_view three = rest.substr(i, 3);
    if (rest[i] == ']') return i == first ? 0 : i + 1;
    if (three == "a-z" || three == "A-Z" || three == "0-9" || three == "a-f") {
      i += 2;
    } else if (rest[i] == '\\' && is_plain_escape(three)) {
      ++i;
    } else if (is_among(rest[i], "\\[") || (rest[i] == '-' && !three.starts_with("-]"))) {
      return 0;
    }
  }
  return 0;
}

}  // namespace

bool is_plainly_valid(std::string_view pattern) {
  constexpr std::size_t longest_plain = 400;
  const auto is_ascii = [](char c) { return c >= ' ' && c <= '~'; };
  if (pattern.size() > longest_plain || !std::all_of(pattern.begin(), pattern.end(), is_ascii)) {
    return false;
  }
  if (pattern.starts_with("(?i)")) pattern.remove_prefix(4);
  std::size_t open = 0;
  bool can_repeat = false;
  while (!pattern.empty()) {
    const char c = pattern[0];
    std::size_t size = 1;
    if (c == '\\') size = is_plain_escape(pattern) || pattern.starts_with("\\b") ? 2 : 0;
    if (c == '[') size = plain_class_size(pattern);
    if (pattern.starts_with("(?:")) size = 3;
    if (size == 0 || c == '{' || (c == ')' && open == 0) || (is_among(c, "*+?") && !can_repeat)) {
      return false;
    }
    if (c == '(') ++open;
    if (c == ')') --open;
    can_repeat = !is_among(c, "*+?(|^$");
    pattern.remove_prefix(size);
  }
  return open == 0;
}

Status check_pattern(std::string_view pattern) {
  if (is_plainly_valid(pattern)) return {};
  const auto trial = compiled(pattern);
  if (trial->ok()) return {};
  return Error{text::format("this pattern cannot be used: {}", text::excerpt(trial->error(), 60)),
               "Write it for RE2, which has no look-around and no back-references. A backslash "
               "makes a sign plain."};
}

bool Patterns::finds(const std::string& pattern, std::string_view text) {
  std::shared_ptr<const re2::RE2>& known = compiled_[pattern];
  if (!known) known = compiled("(?m)" + pattern);
  return known->ok() && re2::RE2::PartialMatch({text.data(), text.size()}, *known);
}

}  // namespace babelci::guard
