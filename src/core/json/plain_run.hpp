#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace babelci::json {

/// How many of the first bytes stand for themselves in every spelling of a JSON string: printable
/// ASCII without the quotation mark and the backslash.
inline std::size_t plain_run(std::string_view text) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  std::size_t run = 0;
  // Eight bytes at a time. Each term sets the high bit of one kind of byte, and of none before it.
  for (std::uint64_t word = 0;
       std::endian::native == std::endian::little && text.size() - run >= sizeof(word);
       run += sizeof(word)) {
    std::memcpy(&word, text.data() + run, sizeof(word));
    const std::uint64_t control = word - ones * ' ';
    const std::uint64_t beyond_ascii = word | (word + ones);
    const std::uint64_t quote = (word ^ (ones * '"')) - ones;
    const std::uint64_t backslash = (word ^ (ones * '\\')) - ones;
    const std::uint64_t marks = (control | beyond_ascii | quote | backslash) & (ones << 7U);
    if (marks != 0) return run + static_cast<std::size_t>(std::countr_zero(marks)) / 8;
  }
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  while (run < text.size() && is_plain(text[run])) ++run;
  return run;
}

}  // namespace babelci::json
