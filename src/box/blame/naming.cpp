#include "box/blame/naming.hpp"

#include <algorithm>

#include "box/blame/errors.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_part(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

/// "step " of "step 2". Empty for a name that is no turn's.
std::string_view before_turn_number(std::string_view name) {
  const std::string_view start = name.substr(0, name.find_last_not_of("0123456789") + 1);
  if (start.size() == name.size()) return {};
  const std::string word = text::ascii_lower(start.substr(0, start.find_last_not_of(" -_.#:") + 1));
  for (const std::string_view turn : {"step", "turn", "iteration", "round", "cycle", "attempt"}) {
    if (word.ends_with(turn)) return start;
  }
  return {};
}

/// OpenTelemetry names a span "OPERATION MODEL", and the model is the likeliest thing to change.
std::string_view operation_in(std::string_view name) {
  for (const std::string_view operation : {"chat ", "text_completion ", "generate_content ",
                                           "embeddings ", "call_llm ", "invoke_agent "}) {
    if (name.starts_with(operation)) return operation;
  }
  return {};
}

}  // namespace

bool is_turn(std::string_view name) { return !before_turn_number(name).empty(); }

std::string generalise(std::string_view name) {
  if (is_turn(name)) return generalise(before_turn_number(name)) + "*";
  std::string glob;
  while (!name.empty()) {
    const auto* const end = std::find_if_not(name.begin(), name.end(), is_word_part);
    const std::string_view word = name.substr(0, std::max<std::size_t>(1, end - name.begin()));
    const auto digits = static_cast<std::size_t>(std::count_if(word.begin(), word.end(), is_digit));
    const bool is_id = (digits == word.size() && glob.ends_with('/')) || (digits >= 6);
    glob += is_id ? "*" : literal_glob(word);
    name.remove_prefix(word.size());
  }
  return glob;
}

Selector selector_for(const trace::Span& span) {
  const std::string_view operation = operation_in(span.name);
  const bool is_named = !span.callee.empty();
  if (span.role == trace::Role::tool && is_named) return {literal_glob(span.callee), span.callee};
  const bool hides_agent = is_named && span.name.find(span.callee) == std::string::npos;
  const bool names_model = !operation.empty() && (span.role == trace::Role::model || hides_agent);
  std::string glob = names_model ? text::format("{}*", operation) : generalise(span.name);
  if (hides_agent) return {std::move(glob), span.callee, span.callee_key};
  return {glob, glob};
}

std::string IdMaker::from(std::string_view name) {
  for (const std::string_view prefix : {"execute_tool ", "invoke_agent "}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  // Of a long qualified name, the class and the method are enough.
  if (const std::size_t dot = name.rfind('.');
      name.size() > 32 && dot != std::string_view::npos && dot > 0) {
    name.remove_prefix(name.rfind('.', dot - 1) + 1);
  }
  std::string id;
  for (const char c : name) {
    if (is_word_part(c) || c == '.') {
      id += c;
    } else if (!id.empty() && !id.ends_with('-')) {
      id += '-';
    }
  }
  while (id.ends_with('-')) id.pop_back();
  if (id.empty()) id = "box";
  std::string unique = id;
  while (!taken_.insert(unique).second) unique = text::format("{}-{}", id, ++repeats_[id] + 1);
  return unique;
}

}  // namespace babelci::box
