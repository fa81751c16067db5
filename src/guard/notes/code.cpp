#include "guard/notes/code.hpp"

#include <cctype>

#include "guard/notes/tokens.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {
namespace {

using shell::listed;

// clang-format off
struct Idiom {
  std::string_view texts;  ///< Divided by `|`.
  std::string_view pattern;
  std::string_view example;
};

/// Words that are too common to look for as they stand.
constexpr Idiom idioms[] = {
    {"any", R"((:\s*|\bas |<)any\b\s*([,;)=>\[{]|$))", "let x: any;"},
    {"print|print()", R"((^|[^.\w])print\()", "print(x)"},
    {"unwrap|unwrap()|.unwrap()", R"(\.unwrap\(\))", "x.unwrap()"},
    {"var", R"(^\s*var\s)", "var x"},
    {"debugger", R"(^\s*debugger\b)", "debugger;"},
    {"eval|eval()", R"((^|[^.\w])eval\()", "eval(x)"}};

constexpr std::string_view keywords =
    "as import export from use new async await type const let var func fn def class public private "
    "static pub except catch select return unsafe raise throw using extends implements any impl mod";

constexpr std::string_view file_endings =
    "md mdx txt json jsonc yaml yml toml lock lockb sum mod xml ini cfg conf env sql csv html css scss "
    "js jsx mjs cjs ts tsx vue svelte py pyi rb go rs java kt swift c h cc cpp hpp cs php ex exs dart "
    "sh nix tf proto graphql prisma snap pem key pbxproj gradle plist resolved po svg db";
// clang-format on

}  // namespace

bool is_keyword(std::string_view word) { return listed(keywords, word); }

bool is_path(std::string_view code) {
  if (code.find_first_of(" ()=:\"'$|") != std::string_view::npos || code.starts_with('@') ||
      code.starts_with('-') || code.find("..") != std::string_view::npos ||
      code.find_first_not_of("./*") == std::string_view::npos) {
    return false;
  }
  const std::size_t dot = code.rfind('.');
  return code.find('/') != std::string_view::npos || code.starts_with('.') ||
         code.starts_with("*.") ||
         listed("Makefile Dockerfile LICENSE Gemfile node_modules CODEOWNERS", code) ||
         (dot != std::string_view::npos &&
          (code.ends_with(".*") || listed(file_endings, code.substr(dot + 1))));
}

bool is_file_ending(std::string_view code) {
  return code.starts_with('.') && code != ".env" &&
         (code == ".d.ts" || listed(file_endings, code.substr(1)));
}

std::optional<Ban> ban_on_text(std::string_view code) {
  Ban ban{.kind = Ban::Kind::adds, .example = std::string(code), .topic = std::string(code)};
  for (const Idiom& idiom : idioms) {
    if (!is_among(idiom.texts, code)) continue;
    ban.pattern = idiom.pattern;
    ban.example = idiom.example;
    return ban;
  }
  for (const std::string_view comment : {"// ", "# "}) {
    if (code.starts_with(comment)) code.remove_prefix(comment.size());
  }
  const bool is_distinct =
      code.find_first_of(".(!@:") != std::string_view::npos ||
      (code.find(' ') != std::string_view::npos && is_keyword(code.substr(0, code.find(' ')))) ||
      listed("eslint-disable noqa nolint TODO FIXME", code);
  const bool is_sample = code.find_first_of("\"'=<{*,/") != std::string_view::npos ||
                         code.find("...") != std::string_view::npos ||
                         code.find("…") != std::string_view::npos || code.ends_with(':');
  if (code.size() < 4 || code.size() > 40 || !is_distinct || is_sample || code[0] == '-' ||
      (is_path(code) && !listed(".only .skip", code))) {
    return std::nullopt;
  }
  // `sleep()` stands for every call of it, but `new Date()` is not `new Date(x)`.
  if (code.ends_with("()") && !code.starts_with("new ")) code.remove_suffix(1);
  const auto is_word = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
  };
  if (is_word(code.front())) ban.pattern = "\\b";
  for (const char c : code) {
    if (std::string_view("\\.+?()[]|^$}").find(c) != std::string_view::npos) ban.pattern += '\\';
    ban.pattern += c;
  }
  if (is_word(code.back())) ban.pattern += "\\b";
  return ban;
}

}  // namespace babelci::notes
