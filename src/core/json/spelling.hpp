#pragma once

#include <string>
#include <string_view>

/// How single strings and numbers are written. These bytes feed digests, so they never change.
namespace babelci::json {

/// A quoted string in ASCII, as canonical JSON has it.
void append_canonical_string(std::string& out, std::string_view text);

/// A quoted string in UTF-8, with only control characters and invalid bytes escaped.
void append_readable_string(std::string& out, std::string_view text);

/// The shortest digits that round-trip, laid out as Python's `repr` does.
std::string spell_double(double number);

/// The double nearest to a JSON number: infinite on overflow, zero on underflow.
double read_double(std::string_view number);

}  // namespace babelci::json
