#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "core/crypto/sha256.hpp"
#include "core/json/spelling.hpp"

namespace babelci::world {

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

  std::string finish() {
    hash_.update(buffer_);
    return hash_.finish().text();
  }

 private:
  crypto::Sha256 hash_;
  std::string buffer_;
};

}  // namespace babelci::world
