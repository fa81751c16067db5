#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/crypto/sha256.hpp"
#include "core/json/plain_run.hpp"
#include "core/json/spelling.hpp"

namespace babelci::world {

/// Where the parts of one row lie in memory.
using Addresses = std::array<const void*, 5>;

/// Streams canonical JSON into SHA-256 behind a domain, so that a world is never held whole.
/// The caller writes keys in sorted order.
class HashStream {
 public:
  explicit HashStream(std::string_view domain) { raw(domain).raw({"\0", 1}); }

  /// Punctuation and keys, already canonical.
  HashStream& raw(std::string_view bytes) {
    if (bytes.size() > buffer_.size() - used_) return flush_and_hash(bytes);
    std::copy(bytes.begin(), bytes.end(), buffer_.begin() + used_);
    used_ += bytes.size();
    return *this;
  }

  HashStream& string(std::string_view text) {
    if (json::plain_run(text) == text.size()) return raw("\"").raw(text).raw("\"");
    escaped_.clear();
    json::append_canonical_string(escaped_, text);
    return raw(escaped_);
  }

  HashStream& digest(const crypto::Digest& digest) {
    if (crypto::Digest::text_size + 1 > buffer_.size() - used_) flush();
    raw("\"");
    digest.write_text(&buffer_[std::exchange(used_, used_ + crypto::Digest::text_size)]);
    return raw("\"");
  }

  /// Sorted rows lie all over memory, and waiting for each in turn would take most of the time. So
  /// the processor is told the `addresses` of a batch of rows before any of them is written.
  /// Flattened, so that each piece of punctuation is copied by a single instruction.
  template <class Row, class Write, class Locate>
  [[gnu::flatten]] HashStream& list(const std::vector<Row>& rows, Write write, Locate addresses) {
    constexpr std::size_t batch = 32;
    raw("[");
    for (std::size_t at = 0; at < rows.size(); ++at) {
      if (at % batch == 0) {
        for (const Row& row : std::span(rows).subspan(at, std::min(batch, rows.size() - at))) {
          for (const void* const address : addresses(row)) prefetch(address);
        }
      }
      if (at != 0) raw(",");
      write(rows[at]);
    }
    return raw("]");
  }

  template <class Row, class Write>
  HashStream& list(const std::vector<Row>& rows, Write write) {
    return list(rows, write, [](const Row& row) { return Addresses{&row}; });
  }

  std::string finish() {
    flush();
    return hash_.finish().text();
  }

 private:
  /// A digest or a short text often lies across two cache lines.
  static void prefetch(const void* address) {
    if (address == nullptr) return;
    __builtin_prefetch(address);
    __builtin_prefetch(static_cast<const char*>(address) + sizeof(crypto::Digest) - 1);
  }

  void flush() { hash_.update({buffer_.data(), std::exchange(used_, 0)}); }

  [[gnu::noinline]] HashStream& flush_and_hash(std::string_view bytes) {
    flush();
    hash_.update(bytes);
    return *this;
  }

  crypto::Sha256 hash_;
  std::array<char, 4096> buffer_;
  std::size_t used_ = 0;
  std::string escaped_;
};

}  // namespace babelci::world
