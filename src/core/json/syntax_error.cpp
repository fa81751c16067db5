#include "core/json/syntax_error.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::json {
namespace {

constexpr std::size_t none = std::string_view::npos;

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::string_view word_around(std::string_view text, std::size_t at) {
  std::size_t first = at;
  while (first > 0 && is_letter(text[first - 1])) --first;
  std::size_t last = at;
  while (last < text.size() && is_letter(text[last])) ++last;
  return text.substr(first, last - first);
}

Error diagnose_outside_strings(std::string_view text, std::size_t at, std::string_view reason) {
  const std::string_view rest = text.substr(at);
  const std::string_view word = word_around(text, at);
  if (rest.starts_with("<<<<<<<")) {
    return {"git's conflict markers",
            "Finish the merge. For a handoff, an expectation or a receipt, `babelci merge` does."};
  }
  if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) {
    return {"a comment, which JSON does not allow", "Remove it."};
  }
  if ((rest[0] == '}' || rest[0] == ']') && text::trim(text.substr(0, at)).ends_with(',')) {
    return {"a trailing comma", text::format("Remove the comma before this '{}'.", rest[0])};
  }
  if (word == "NaN" || word == "Infinity") {
    return {text::format("{} is not a JSON number", word), "Write null or a string in its place."};
  }
  if (word == "True" || word == "False" || word == "None") {
    return {text::format("{} is Python, not JSON", word), "Write true, false or null."};
  }
  if (rest[0] == '\'' || rest.starts_with("“") || rest.starts_with("”")) {
    return {"a quotation mark that JSON does not allow", "Use straight double quotes."};
  }
  if (reason.find("expected end of input") != none) {
    return {"more text after the end of the document", "Keep one JSON document in the file."};
  }
  const std::size_t expected = reason.rfind("; expected ");
  const std::string found =
      word.empty() ? text::printable(utf8::prefix(rest, 1)) : text::excerpt(word, 40);
  return {text::format("not valid JSON at '{}'{}", found,
                       expected == none ? "" : reason.substr(expected)),
          "Look for a missing comma, quote or bracket just before this place."};
}

Error diagnose(std::string_view text, std::size_t at, std::string_view reason) {
  if (reason.find("surrogate") != none) {
    return {"a lone surrogate escape, which is half of a character",
            "Complete the \\uD800-\\uDFFF pair, or remove it."};
  }
  if (at >= text.size()) {
    return {"the document is cut short", "Write or copy the file again, to its end."};
  }
  if (reason.find("control character") != none) {
    return {"a raw line break or control character inside a string",
            "Close the string, or write the character as an escape such as \\n."};
  }
  if (reason.find("invalid string") != none) {
    return {"an escape that JSON does not have", "Write a backslash itself as \\\\."};
  }
  return diagnose_outside_strings(text, at, reason);
}

Error placed(Error error, std::string_view text, std::size_t offset) {
  error.position = text::position_of(text, offset);
  return error;
}

}  // namespace

std::optional<Error> problem_before_parsing(std::string_view text) {
  if (text.size() > limits::document_bytes) {
    return Error{text::format("larger than the limit of {} MiB", limits::document_bytes >> 20U),
                 "Split the document."};
  }
  if (text::trim(text).empty()) return Error{"the input is empty", "Give it a JSON document."};
  // nlohmann takes a NUL for the end of the input, and would accept whatever follows it.
  if (const std::size_t nul = text.find('\0'); nul != none) {
    return placed({"a NUL byte: this is a binary file, or UTF-16 without a byte order mark",
                   "Save the file as UTF-8."},
                  text, nul);
  }
  return std::nullopt;
}

std::optional<Error> too_many_digits(std::string_view number) {
  const auto digits = static_cast<std::size_t>(
      std::count_if(number.begin(), number.end(), [](char c) { return c >= '0' && c <= '9'; }));
  if (digits <= limits::number_digits) return std::nullopt;
  return Error{text::format("a number longer than the limit of {} digits", limits::number_digits),
               "Write it as a string."};
}

Error explain_syntax_error(std::string_view text, std::size_t read, std::string_view token,
                           std::string_view reason) {
  const std::size_t at = read > 0 ? read - 1 : 0;
  if (reason.find("out_of_range.406") != none) {
    const Error overflow{
        text::format("the number {} is too large for a double", text::excerpt(token, 40)),
        "Write it as a string, or as an integer in full."};
    return placed(too_many_digits(token).value_or(overflow), text,
                  std::min(at, text.rfind(token, at)));
  }
  const std::size_t invalid = utf8::find_invalid(text.substr(0, at + 4));
  if (invalid <= at && at < text.size()) {
    return placed({"bytes that are not valid UTF-8", "Save the file as UTF-8."}, text, invalid);
  }
  // The parser quotes the user's text in its message, and that must not be taken for a cause.
  std::string cause(reason.substr(0, reason.find("; last read")));
  if (const std::size_t expected = reason.rfind("'; expected "); expected != none) {
    cause += text::excerpt(reason.substr(expected + 1), 40);
  }
  return placed(diagnose(text, at, cause), text, at);
}

}  // namespace babelci::json
