#pragma once

#include <string>
#include <string_view>

#include "babelci/json.hpp"

/// What other programs write as JSON, and is not quite: JavaScript cuts a string inside a surrogate
/// pair, and Python spells NaN. One such value should not cost the whole record.
namespace babelci::json {

/// Makes each escape of half a surrogate pair `\ufffd`. Every byte keeps its offset.
void replace_lone_surrogates(std::string& text);

/// The same, and a bare `NaN`, `Infinity` or `-Infinity` becomes that string, as OTLP/JSON has it.
/// Lines keep their numbers.
std::string mend(std::string_view text);

/// Whether a value is one of those three strings.
bool is_non_finite(const Value& value);

/// Parses the text, or else its mended form.
Result<Value> parse_mended(std::string_view text);

/// The JSON that a string spells, mended if need be. Any other value stays as it is.
Value unquoted(Value value);

}  // namespace babelci::json
