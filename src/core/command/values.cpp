#include "core/command/values.hpp"

#include <algorithm>

#include "core/json/reader.hpp"
#include "core/text/text.hpp"

namespace babelci::app {

Error refusal(std::string_view option, std::string_view value, std::string hint) {
  return {text::format("{} cannot be '{}'", option, text::excerpt(value)), std::move(hint)};
}

std::optional<double> number_in(std::string_view written, double lowest, double highest) {
  const auto value = json::parse((written.starts_with('.') ? "0" : "") + std::string(written));
  if (!value || value->number() == nullptr) return std::nullopt;
  const double number = value->number()->to_double();
  return number >= lowest && number <= highest ? std::optional(number) : std::nullopt;
}

Result<std::size_t> name_index(std::string_view option, std::string_view word,
                               std::span<const std::string_view> names) {
  std::string wanted = text::ascii_lower(word);
  std::replace(wanted.begin(), wanted.end(), '-', '_');
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (text::ascii_lower(names[i]) == wanted) return i;
  }
  return refusal(option, word, json::suggestion(word, names));
}

}  // namespace babelci::app
