#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/crypto/sha256.hpp"
#include "core/json/spelling.hpp"

namespace babelci::world {

/// Asks the processor to fetch all of `value` into its cache.
template <class T>
void prefetch(const T& value) {
  constexpr std::size_t cache_line = 64;
  const auto* const bytes = reinterpret_cast<const char*>(&value);
  for (std::size_t at = 0; at < sizeof(T); at += cache_line) __builtin_prefetch(bytes + at);
  __builtin_prefetch(bytes + sizeof(T) - 1);
  // Without this, g++ sees no effect and drops the calls that lead here.
  __asm__ volatile("");
}

/// Streams canonical JSON into SHA-256 behind a domain, so that a world is never held whole.
/// The caller writes keys in sorted order.
class HashStream {
 public:
  explicit HashStream(std::string_view domain) : buffer_(domain) { buffer_ += '\0'; }

  /// Punctuation and keys, already canonical.
  HashStream& raw(std::string_view bytes) {
    buffer_ += bytes;
    return *this;
  }

  HashStream& string(std::string_view text) {
    constexpr std::size_t fits_in_cache = 16 << 10;
    json::append_canonical_string(buffer_, text);
    if (buffer_.size() >= fits_in_cache) {
      hash_.update(buffer_);
      buffer_.clear();
    }
    return *this;
  }

  HashStream& digest(const crypto::Digest& digest) {
    buffer_ += '"';
    digest.append_text(buffer_);
    buffer_ += '"';
    return *this;
  }

  template <class Rows, class Write>
  HashStream& list(const Rows& rows, Write write) {
    buffer_ += '[';
    bool first = true;
    for (const auto& row : rows) {
      if (!std::exchange(first, false)) buffer_ += ',';
      write(row);
    }
    buffer_ += ']';
    return *this;
  }

  /// For long lists, whose sorted order jumps about in memory. `load_row` and `load_text` start
  /// loading a row, and then the text that it points to, well before it is written.
  template <class Write, class LoadRow, class LoadText>
  HashStream& list(const std::vector<std::uint32_t>& order, Write write, LoadRow load_row,
                   LoadText load_text) {
    constexpr std::size_t ahead = 8;
    std::size_t at = 0;
    return list(order, [&](std::uint32_t row) {
      if (at + 2 * ahead < order.size()) {
        load_row(order[at + 2 * ahead]);
        load_text(order[at + ahead]);
      }
      ++at;
      write(row);
    });
  }

  std::string finish() {
    hash_.update(buffer_);
    return hash_.finish().text();
  }

 private:
  crypto::Sha256 hash_;
  std::string buffer_;
};

}  // namespace babelci::world
