#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "babelci/result.hpp"

/// The values of options as they are typed.
namespace babelci::app {

Error refusal(std::string_view option, std::string_view value, std::string hint);

std::optional<double> number_in(std::string_view written, double lowest, double highest);

/// The index of `word` among `names`. It takes `flag-risk` for `FLAG_RISK`.
Result<std::size_t> name_index(std::string_view option, std::string_view word,
                               std::span<const std::string_view> names);

}  // namespace babelci::app
