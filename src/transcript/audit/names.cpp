#include "transcript/audit/names.hpp"

#include <algorithm>

#include "transcript/audit/prose.hpp"

namespace babelci::transcript {
namespace {

/// Sorted.
constexpr std::string_view source_extensions[] = {
    "c",     "cc",     "cjs", "cpp",  "cs",     "css",   "cxx", "dart", "ex",  "exs",
    "go",    "gradle", "h",   "hpp",  "html",   "java",  "js",  "json", "jsx", "kt",
    "lua",   "md",     "mdx", "mjs",  "php",    "proto", "ps1", "py",   "rb",  "rs",
    "scala", "scss",   "sh",  "sql",  "svelte", "swift", "tf",  "toml", "ts",  "tsx",
    "txt",   "vue",    "xml", "yaml", "yml",    "zig"};

bool is_source_extension(std::string_view word) {
  constexpr std::size_t longest = 6;
  return !word.empty() && word.size() <= longest && word[0] >= 'c' &&
         std::binary_search(std::begin(source_extensions), std::end(source_extensions), word);
}

constexpr bool is_hex(char c) { return is_digit(c) || (c >= 'a' && c <= 'f'); }
constexpr bool is_name_part(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; }

}  // namespace

void for_each_commit_id(std::string_view text, const NameVisitor& visit) {
  constexpr std::size_t longest_commit_id = 64;
  // Any run that is long enough covers one of the bytes that are tried.
  for (std::size_t at = shortest_commit_id - 1; at < text.size(); at += shortest_commit_id) {
    if (!is_hex(text[at])) continue;
    std::size_t start = at;
    while (start > 0 && is_hex(text[start - 1])) --start;
    while (at < text.size() && is_hex(text[at])) ++at;
    if (at - start >= shortest_commit_id && at - start <= longest_commit_id)
      visit(text.substr(start, at - start));
  }
}

void for_each_file_name(std::string_view text, const NameVisitor& visit) {
  for (std::size_t dot = text.find('.'); dot != std::string_view::npos;
       dot = text.find('.', dot + 1)) {
    std::size_t end = dot + 1;
    while (end < text.size() && (is_letter(text[end]) || is_digit(text[end]))) ++end;
    if (!is_source_extension(text.substr(dot + 1, end - dot - 1))) continue;
    std::size_t start = dot;
    while (start > 0 && is_name_part(text[start - 1])) --start;
    if (start < dot) visit(text.substr(start, end - start));
  }
}

}  // namespace babelci::transcript
