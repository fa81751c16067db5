#include "box/blame/credentials.hpp"

#include <algorithm>
#include <set>

#include "core/text/text.hpp"

namespace babelci::box {
namespace {

struct TokenKind {
  std::string_view prefix;
  std::size_t shortest;    ///< Of what follows the prefix.
  std::string_view signs;  ///< That it may hold, beside letters and digits.
  std::string_view issuer;
};

/// Only tokens that announce themselves: a guess from randomness would cry wolf at every digest.
constexpr TokenKind token_kinds[] = {{"sk-ant-", 32, "-_", "an Anthropic"},
                                     {"sk-proj-", 32, "-_", "an OpenAI"},
                                     {"sk-svcacct-", 32, "-_", "an OpenAI"},
                                     {"sk-", 32, "", "a model provider's"},
                                     {"AIza", 35, "-_", "a Google"},
                                     {"hf_", 34, "", "a Hugging Face"},
                                     {"AKIA", 16, "", "an AWS"},
                                     {"ghp_", 36, "", "a GitHub"},
                                     {"gho_", 36, "", "a GitHub"},
                                     {"ghs_", 36, "", "a GitHub"},
                                     {"ghu_", 36, "", "a GitHub"},
                                     {"github_pat_", 50, "_", "a GitHub"},
                                     {"glpat-", 20, "-_", "a GitLab"},
                                     {"npm_", 36, "", "an npm"},
                                     {"pypi-AgEI", 50, "-_", "a PyPI"},
                                     {"xoxb-", 24, "-", "a Slack"},
                                     {"xoxp-", 24, "-", "a Slack"},
                                     {"sk_live_", 24, "", "a Stripe"},
                                     {"rk_live_", 24, "", "a Stripe"}};

bool is_letter_or_digit(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool is_placeholder(std::string_view token) {
  const std::string lower = text::ascii_lower(token);
  constexpr std::string_view words[] = {"example", "xxxxxx", "your"};
  return std::any_of(std::begin(words), std::end(words),
                     [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

std::vector<std::string_view> tokens_of(const TokenKind& kind, std::string_view bytes) {
  std::vector<std::string_view> tokens;
  for (std::size_t at = bytes.find(kind.prefix); at != std::string_view::npos;) {
    std::size_t end = at + kind.prefix.size();
    while (end < bytes.size() && (is_letter_or_digit(bytes[end]) ||
                                  kind.signs.find(bytes[end]) != std::string_view::npos))
      ++end;
    const std::string_view token = bytes.substr(at, end - at);
    // Base64 holds any four letters sooner or later.
    const bool is_inside_word =
        (at > 0 && (is_letter_or_digit(bytes[at - 1]) || bytes[at - 1] == '+')) ||
        (kind.prefix[0] == 'A' && token.size() != kind.prefix.size() + kind.shortest);
    if (!is_inside_word && token.size() >= kind.prefix.size() + kind.shortest &&
        !is_placeholder(token))
      tokens.push_back(token);
    at = bytes.find(kind.prefix, end);
  }
  return tokens;
}

/// Whether base64 follows a key's first line. Parsers and templates name that line too.
bool is_key_material(std::string_view body) {
  constexpr std::size_t shortest_line = 40;
  std::size_t run = 0;
  bool is_all_base64 = true;
  for (const char c : body) {
    const bool is_base64 = is_letter_or_digit(c) || c == '+' || c == '/' || c == '=';
    run = is_base64 ? run + 1 : 0;
    if (run == shortest_line) return true;
    is_all_base64 &= is_base64 || c == '\n' || c == '\r';
  }
  return is_all_base64 && !text::trim(body).empty();
}

/// Where each PEM or PGP private key starts, and enough of it to tell it from another.
std::vector<std::string_view> private_keys(std::string_view bytes) {
  constexpr std::string_view opening = "-----BEGIN ";
  std::vector<std::string_view> keys;
  for (std::size_t at = bytes.find(opening); at != std::string_view::npos;
       at = bytes.find(opening, at + 1)) {
    std::string_view label = bytes.substr(at + opening.size(), 40);
    label = label.substr(0, label.find("-----"));
    if (!label.ends_with("PRIVATE KEY") && !label.ends_with("PRIVATE KEY BLOCK")) continue;
    // PGP's comments may come between the first line and the key.
    std::string_view start = bytes.substr(at, 1000);
    start = start.substr(0, start.find("-----END"));
    const std::size_t first_line = opening.size() + label.size() + 5;
    if (is_key_material(start.substr(std::min(first_line, start.size()))))
      keys.push_back(start.substr(0, 400));
  }
  return keys;
}

/// The line of the first that is not among `known`, or 0.
std::size_t first_new_line(std::string_view bytes, const std::vector<std::string_view>& found,
                           const std::vector<std::string_view>& known) {
  const std::set<std::string_view> old(known.begin(), known.end());
  for (const std::string_view each : found) {
    if (!old.contains(each))
      return static_cast<std::size_t>(std::count(bytes.data(), each.data(), '\n')) + 1;
  }
  return 0;
}

}  // namespace

std::vector<Credential> new_credentials(std::string_view bytes, std::string_view before) {
  std::vector<Credential> found;
  if (const std::size_t line = first_new_line(bytes, private_keys(bytes), private_keys(before))) {
    found.push_back({Credential::Kind::private_key, {}, line});
  }
  for (const TokenKind& kind : token_kinds) {
    const std::size_t line = first_new_line(bytes, tokens_of(kind, bytes), tokens_of(kind, before));
    if (line == 0) continue;
    found.push_back({Credential::Kind::api_token, kind.issuer, line});
    break;
  }
  return found;
}

}  // namespace babelci::box
