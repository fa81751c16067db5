#pragma once

#include <string>
#include <string_view>

#include "babelci/result.hpp"

/// Ed25519 through OpenSSL. Its providers start on first use, which `verify` avoids unless there
/// is a signature to check.
namespace babelci::crypto {

inline constexpr std::size_t ed25519_key_size = 32;

struct PublicKey {
  std::string raw;

  static Result<PublicKey> from_pem(std::string_view pem);
  std::string pem() const;
  bool verifies(std::string_view message, std::string_view signature) const;
  bool operator==(const PublicKey&) const = default;
};

class PrivateKey {
 public:
  /// `seed` is 32 random bytes.
  explicit PrivateKey(std::string seed) : seed_(std::move(seed)) {}
  static PrivateKey generate();
  /// PKCS#8, with no passphrase.
  static Result<PrivateKey> from_pem(std::string_view pem);

  std::string pem() const;
  PublicKey public_key() const;
  std::string sign(std::string_view message) const;

 private:
  std::string seed_;
};

}  // namespace babelci::crypto
