#include "front/hooks/directives.hpp"

#include <algorithm>
#include <map>

#include "core/text/text.hpp"

namespace babelci::hooks {
namespace {

/// Markdown reads a line as code from this depth on.
constexpr std::size_t code_indent = 4;

std::string_view without_leading(std::string_view characters, std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(characters), line.size()));
}

std::optional<Directive> directive_in(std::string_view line) {
  const std::size_t colon = line.substr(0, sizeof "should").find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string word = text::ascii_lower(line.substr(0, colon));
  if (word != "must" && word != "should") return std::nullopt;
  return Directive{word == "must" ? Binding::must : Binding::should,
                   std::string(text::trim(line.substr(colon + 1)))};
}

/// The run of backticks or tildes with which a line opens or closes a code block, or "".
std::string_view fence_of(std::string_view line) {
  if (!line.starts_with("```") && !line.starts_with("~~~")) return {};
  const std::string_view fence = line.substr(0, line.find_first_not_of(line[0]));
  return line.find('`', fence.size()) == std::string_view::npos ? fence : std::string_view();
}

/// The name in a tag with which the text starts, or "".
std::string_view tag_name(std::string_view text, std::string_view opening) {
  constexpr std::size_t longest = 64;
  if (!text.starts_with(opening)) return {};
  text = text.substr(opening.size(), longest);
  return text.substr(0, text.find_first_of("<> \t\r\n"));
}

/// Where the last closing tag of each name is. Hosts put selections, pasted text and other agents'
/// words into elements, and those words may hold a closing tag themselves.
std::map<std::string_view, const char*> ends_of_elements(std::string_view prompt) {
  std::map<std::string_view, const char*> ends;
  for (std::size_t at = prompt.find("</"); at != std::string_view::npos;
       at = prompt.find("</", at + 2)) {
    if (const std::string_view name = tag_name(prompt.substr(at), "</"); !name.empty())
      ends[name] = prompt.data() + at;
  }
  return ends;
}

}  // namespace

PromptReading read_prompt(std::string_view prompt) {
  PromptReading reading;
  std::string_view open_fence;
  const std::map<std::string_view, const char*> ends = ends_of_elements(prompt);
  const char* element_end = prompt.data();
  for (const std::string_view written : text::split(prompt, '\n')) {
    const std::string_view line = without_leading(" ", written);
    if (const auto end = ends.find(tag_name(line, "<")); end != ends.end())
      element_end = std::max(element_end, end->second);
    if (const std::string_view fence = fence_of(text::trim(line)); !fence.empty()) {
      if (open_fence.empty()) {
        open_fence = fence;
      } else if (fence.starts_with(open_fence)) {
        open_fence = {};
      }
      continue;
    }
    std::optional<Directive> directive = directive_in(line);
    const bool is_code = !open_fence.empty() || written.size() - line.size() >= code_indent ||
                         line.data() < element_end;
    if (directive && !directive->text.empty() && !is_code) {
      reading.directives.push_back(std::move(*directive));
    } else if (directive_in(without_leading(" \t-*+>.)0123456789", line))) {
      reading.near_misses.emplace_back(text::trim(line));
    }
  }
  return reading;
}

}  // namespace babelci::hooks
