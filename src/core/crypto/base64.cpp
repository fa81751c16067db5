#include "core/crypto/base64.hpp"

#include <openssl/evp.h>

#include <algorithm>

namespace babelci::crypto {
namespace {

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace

std::string base64_encode(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), bytes_of(bytes),
                  static_cast<int>(bytes.size()));
  text.pop_back();
  return text;
}

std::optional<std::string> base64_decode(std::string_view text) {
  std::string standard(text);
  std::replace(standard.begin(), standard.end(), '-', '+');
  std::replace(standard.begin(), standard.end(), '_', '/');
  standard.resize((standard.size() + 3) / 4 * 4, '=');
  const std::size_t padding = standard.size() - (standard.find_last_not_of('=') + 1);

  std::string bytes(standard.size() / 4 * 3, '\0');
  const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                   bytes_of(standard), static_cast<int>(standard.size()));
  if (size < 0 || padding > 2) return std::nullopt;
  bytes.resize(bytes.size() - padding);
  if (base64_encode(bytes) != standard) return std::nullopt;
  return bytes;
}

}  // namespace babelci::crypto
