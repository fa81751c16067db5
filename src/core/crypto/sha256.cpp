#include "core/crypto/sha256.hpp"

// The EVP interface loads a provider and reads a configuration file first, which takes longer
// than a whole `verify`. The direct functions run the same code without that.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <cstring>
#include <new>

namespace babelci::crypto {
namespace {

constexpr std::string_view prefix = "sha256:";
constexpr std::string_view hex_digits = "0123456789abcdef";

SHA256_CTX* context(std::byte* state) { return std::launder(reinterpret_cast<SHA256_CTX*>(state)); }

}  // namespace

void Digest::write_text(char* out) const {
  std::array<char, text_size> spelt;
  char* const next = spelt.data() + prefix.copy(spelt.data(), prefix.size());
  // Arithmetic, not a table, so that the compiler does many bytes at once.
  const auto digit = [](unsigned char nibble) {
    return static_cast<char>(nibble + (nibble < 10 ? '0' : 'a' - 10));
  };
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    next[2 * i] = digit(bytes[i] >> 4U);
    next[2 * i + 1] = digit(bytes[i] & 0xFU);
  }
  std::memcpy(out, spelt.data(), spelt.size());
}

std::string Digest::text() const {
  std::string out(text_size, '\0');
  write_text(out.data());
  return out;
}

std::string Digest::hex() const { return text().substr(prefix.size()); }

bool is_digest_text(std::string_view text) {
  return text.size() == Digest::text_size && text.starts_with(prefix) &&
         text.find_first_not_of(hex_digits, prefix.size()) == std::string_view::npos;
}

Sha256::Sha256() {
  static_assert(sizeof(SHA256_CTX) <= sizeof(state_));
  SHA256_Init(new (state_.data()) SHA256_CTX);
}

void Sha256::update(std::string_view bytes) {
  SHA256_Update(context(state_.data()), bytes.data(), bytes.size());
}

Digest Sha256::finish() {
  Digest digest;
  SHA256_Final(digest.bytes.data(), context(state_.data()));
  return digest;
}

Digest sha256(std::string_view bytes) {
  Sha256 hash;
  hash.update(bytes);
  return hash.finish();
}

}  // namespace babelci::crypto
