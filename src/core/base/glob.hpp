#pragma once

#include <string_view>

/// Globs with `*`, `?`, `[a-z]`, `[!a-z]` and a backslash that quotes the next character.
/// Matching takes at most the pattern's length times the text's.
namespace babelci::glob {

/// For names and arguments: `*` matches anything, slashes too.
bool matches(std::string_view pattern, std::string_view text);

/// For relative paths: `*` stays inside one folder, and a `**` segment stands for any number of
/// segments, none included.
bool matches_path(std::string_view pattern, std::string_view path);

}  // namespace babelci::glob
