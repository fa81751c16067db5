#include "box/contract/backtracking.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <new>

namespace babelci::box {

Result<BacktrackingPattern> BacktrackingPattern::compile(const std::string& source) {
  int problem = 0;
  PCRE2_SIZE offset = 0;
  constexpr std::uint32_t as_javascript = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF |
                                          PCRE2_DOLLAR_ENDONLY | PCRE2_MATCH_UNSET_BACKREF |
                                          PCRE2_NEVER_BACKSLASH_C;
  pcre2_code* const code = pcre2_compile(reinterpret_cast<PCRE2_SPTR>(source.data()), source.size(),
                                         as_javascript, &problem, &offset, nullptr);
  if (code == nullptr) {
    std::array<PCRE2_UCHAR, 200> message{};
    pcre2_get_error_message(problem, message.data(), message.size());
    return Error{reinterpret_cast<const char*>(message.data())};
  }
  BacktrackingPattern pattern;
  pattern.code_.reset(code, pcre2_code_free);
  return pattern;
}

bool BacktrackingPattern::is_found_in(std::string_view text) const {
  constexpr std::size_t longest_text = 16'384;
  constexpr std::size_t most_steps = 2'000'000;
  if (text.size() > longest_text) throw TooCostly();
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
      pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
  const std::unique_ptr<pcre2_match_context, decltype(&pcre2_match_context_free)> limits(
      pcre2_match_context_create(nullptr), pcre2_match_context_free);
  if (!match || !limits) throw std::bad_alloc();
  // PCRE2 counts afresh at each place where it starts.
  std::uint32_t options = 0;
  pcre2_pattern_info(code_.get(), PCRE2_INFO_ALLOPTIONS, &options);
  const std::size_t starts = (options & PCRE2_ANCHORED) != 0 ? 1 : text.size() + 1;
  pcre2_set_match_limit(limits.get(), static_cast<std::uint32_t>(most_steps / starts));
  const int found =
      pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()),
                  text.size(), 0, 0, match.get(), limits.get());
  if (found < 0 && found != PCRE2_ERROR_NOMATCH) throw TooCostly();
  return found >= 0;
}

}  // namespace babelci::box
