#include "core/command/command.hpp"

#include <algorithm>
#include <stdexcept>

#include "babelci/json.hpp"
#include "core/command/values.hpp"
#include "core/text/text.hpp"

namespace babelci::app {

Exit worse(Exit a, Exit b) {
  for (const Exit exit : {Exit::could_not_check, Exit::fail, Exit::review}) {
    if (a == exit || b == exit) return exit;
  }
  return Exit::pass;
}

std::string_view verdict_for(Exit exit) {
  constexpr std::string_view names[] = {"PASS", "FAIL", "ERROR", "REVIEW"};
  return names[static_cast<std::size_t>(exit)];
}

std::vector<std::string_view> Parameter::allowed() const {
  if (list_choices != nullptr) return list_choices();
  return choices.empty() ? std::vector<std::string_view>() : text::split(choices, '|');
}

void Arguments::set(std::string_view key, std::vector<std::string> values) {
  given_.emplace_back(key, std::move(values));
}

bool Arguments::declares(std::string_view key) const {
  return std::any_of(given_.begin(), given_.end(),
                     [&](const auto& given) { return given.first == key; });
}

const std::vector<std::string>& Arguments::values(std::string_view key) const {
  for (const auto& [name, all] : given_) {
    if (name == key) return all;
  }
  throw std::logic_error("undeclared parameter " + std::string(key));
}

std::optional<std::string> Arguments::value(std::string_view key) const {
  return has(key) ? std::optional(values(key).back()) : std::nullopt;
}

Result<std::optional<std::int64_t>> Arguments::integer(std::string_view key, std::int64_t lowest,
                                                       std::int64_t highest) const {
  if (!has(key)) return std::optional<std::int64_t>();
  const std::optional<std::int64_t> number = json::Number{values(key).back()}.to_integer();
  if (number && *number >= lowest && *number <= highest) return number;
  return refusal(key, values(key).back(),
                 text::format("Give a whole number from {} to {}.", lowest, highest));
}

}  // namespace babelci::app
