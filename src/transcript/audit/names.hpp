#pragma once

#include <functional>
#include <string_view>

/// Commits and files, as any text names them. Every byte of a transcript passes through here.
namespace babelci::transcript {

using NameVisitor = std::function<void(std::string_view name)>;

/// The digits by which two ids are compared.
inline constexpr std::size_t shortest_commit_id = 7;

/// Each run of 7 to 64 hex digits.
void for_each_commit_id(std::string_view text, const NameVisitor& visit);

/// Each `name.extension` of a source file. Of `a/b.test.js` that is `test.js`.
void for_each_file_name(std::string_view text, const NameVisitor& visit);

}  // namespace babelci::transcript
