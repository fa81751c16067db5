#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "babelci/json.hpp"

/// The formats that are known and not read. Each is refused by its name, with a way to convert it.
namespace babelci::trace {

/// For a file that is no JSON, by its first bytes.
std::optional<Error> refusal_of_file(std::string_view bytes);
std::optional<Error> refusal_of_record(const json::Value& record);

/// For JSON of no known format.
Error unknown_format(std::string_view why);

}  // namespace babelci::trace
