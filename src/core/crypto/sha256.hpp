#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace babelci::crypto {

/// A SHA-256 value. Its bytes order as its text does.
struct Digest {
  static constexpr std::size_t text_size = 71;

  std::array<unsigned char, 32> bytes{};

  /// `sha256:` and 64 lowercase hex digits.
  std::string text() const;
  /// Writes the `text_size` bytes of that.
  void write_text(char* out) const;
  std::string hex() const;
  bool operator==(const Digest&) const = default;
  bool operator<(const Digest& other) const { return bytes < other.bytes; }
};

/// Whether `text` is `sha256:` and 64 lowercase hex digits.
bool is_digest_text(std::string_view text);

class Sha256 {
 public:
  Sha256();
  void update(std::string_view bytes);
  Digest finish();

 private:
  alignas(8) std::array<std::byte, 128> state_;  // OpenSSL's context, without its headers.
};

Digest sha256(std::string_view bytes);

}  // namespace babelci::crypto
