#include "transcript/audit/secrets.hpp"

#include <algorithm>

#include "transcript/audit/cue.hpp"
#include "transcript/audit/prose.hpp"

namespace babelci::transcript {
namespace {

constexpr std::string_view mask = "***";

/// Replaces each match with what `masked` makes of it.
template <class Masked>
std::string replace_each(std::string_view text, const Cue& cue, Masked masked) {
  std::string out;
  while (const std::optional<std::string_view> match = cue.find(text)) {
    const auto start = static_cast<std::size_t>(match->data() - text.data());
    out.append(text.substr(0, start)).append(masked(*match));
    text.remove_prefix(start + match->size());
  }
  return out.append(text);
}

/// Keeps the match up to the last of the `separators`.
std::string masked_after(std::string_view match, std::string_view separators) {
  return std::string(match.substr(0, match.find_last_of(separators) + 1)).append(mask);
}

/// Random text keeps changing between digits and the two cases, as names do not.
bool looks_random(std::string_view word) {
  const auto kind = [](char c) { return is_digit(c) ? 0 : c >= 'a' ? 1 : 2; };
  std::size_t changes = 0;
  for (std::size_t at = 1; at < word.size(); ++at)
    changes += kind(word[at]) != kind(word[at - 1]) ? 1 : 0;
  const auto digits = std::count_if(word.begin(), word.end(), is_digit);
  const bool is_commit_id =
      word.size() == 40 && word.find_first_not_of("0123456789abcdef") == std::string_view::npos;
  return !is_commit_id && (digits >= 2 ? changes * 3 >= word.size() : changes * 2 > word.size());
}

}  // namespace

std::string mask_secrets(std::string_view text) {
  static const Cue known{
      R"(-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(-----END [A-Z ]*-----)?)",
      R"(\b(sk|pk|rk)[-_](live|test|ant|proj)[-_][\w-]{8,}|\bsk-[\w-]{16,})",
      R"(\b(gh[pousr]|github_pat|npm|hf|whsec|dop_v1|sbp)_\w{16,}|\b(glpat|pypi|xox[a-z]|xapp)-[\w-]{10,})",
      R"(\b(AKIA|ASIA)[A-Z0-9]{12,}|\bAIza[\w-]{20,}|\bya29\.[\w-]{20,}|\bSG\.[\w.-]{20,})",
      R"(\beyJ[\w-]{8,}\.[\w-]{8,}(\.[\w-]*)?)"};
  static const Cue in_address{R"(://[^\s/:@]*:[^\s/]+@)"};
  static const Cue assigned(
      R"((?i)(secret|token|passw(or)?d|pass|pwd|passphrase|api[_-]?key|[_-]key|credentials?))",
      {R"(\w*=("[^"]*"|'[^']*'|[^\s"'&]+))"});
  static const Cue named{
      R"((?i)(secret|token|passw(or)?d|passphrase|api[ _-]?key|[ _-]key)["'`*]*(:| is|) +["'`]?[^\s"'`]*(\d[^\s"'`]{4,}|[^\s"'`]{4,}\d[^\s"'`]*))",
      R"((?i)(--(passw(or)?d|token|secret|api-key)|passw(or)?d"?:|bearer|authorization: +(basic|token)) +["']?[^\s"']{6,})",
      R"((-u|--user) \w+:\S+)"};
  static const Cue long_word{R"([A-Za-z0-9+]{24,}={0,2})"};

  std::string out = replace_each(text, known, [](std::string_view) { return mask; });
  out = replace_each(out, in_address, [](std::string_view match) {
    return std::string(match.substr(0, match.find(':', 1) + 1)).append(mask).append("@");
  });
  out = replace_each(out, assigned, [](std::string_view match) {
    return masked_after(match.substr(0, match.find('=') + 1), "=");
  });
  out =
      replace_each(out, named, [](std::string_view match) { return masked_after(match, " \"'`"); });
  return replace_each(out, long_word,
                      [](std::string_view word) { return looks_random(word) ? mask : word; });
}

}  // namespace babelci::transcript
