#include "core/crypto/ed25519.hpp"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/rand.h>

#include <memory>
#include <stdexcept>

namespace babelci::crypto {
namespace {

constexpr std::size_t signature_size = 64;
constexpr std::size_t longest_pem = 64 << 10;

using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using Buffer = std::unique_ptr<BIO, decltype(&BIO_free)>;
using Context = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;

/// A machine's OpenSSL configuration must not change what a signature means here.
void start_openssl() { OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, nullptr); }

void demand(bool done) {
  if (!done) throw std::runtime_error("OpenSSL could not use an Ed25519 key");
}

const unsigned char* unsigned_bytes(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* bytes_in(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

template <class Load>
Key load_raw(Load load, std::string_view raw) {
  start_openssl();
  return {load(EVP_PKEY_ED25519, nullptr, unsigned_bytes(raw), raw.size()), EVP_PKEY_free};
}

template <class Get>
std::string raw_part(Get get, const Key& key) {
  std::string raw(ed25519_key_size, '\0');
  std::size_t size = raw.size();
  demand(key && get(key.get(), bytes_in(raw), &size) == 1);
  return raw;
}

/// Null unless the text holds an Ed25519 key of the kind that `read` takes.
template <class Read>
Key load_pem(Read read, std::string_view pem) {
  start_openssl();
  Key key(nullptr, EVP_PKEY_free);
  if (pem.empty() || pem.size() > longest_pem) return key;
  const Buffer buffer(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  pem_password_cb* const never_prompt = [](char*, int, int, void*) { return -1; };
  key.reset(read(buffer.get(), nullptr, never_prompt, nullptr));
  if (key && EVP_PKEY_get_id(key.get()) != EVP_PKEY_ED25519) key.reset();
  return key;
}

template <class Write>
std::string written(Write write) {
  const Buffer buffer(BIO_new(BIO_s_mem()), BIO_free);
  demand(buffer && write(buffer.get()) == 1);
  std::string text(BIO_ctrl_pending(buffer.get()), '\0');
  demand(BIO_read(buffer.get(), text.data(), static_cast<int>(text.size())) > 0);
  return text;
}

bool mentions(std::string_view pem, std::string_view label) {
  return pem.find(label) != std::string_view::npos;
}

}  // namespace

Result<PublicKey> PublicKey::from_pem(std::string_view pem) {
  if (mentions(pem, "PRIVATE KEY")) {
    return Error{"this is a private key, where a public one belongs",
                 "Use the .pub file, and keep the private key out of the repository."};
  }
  const Key key = load_pem(PEM_read_bio_PUBKEY, pem);
  if (!key) {
    return Error{
        "not an Ed25519 public key in PEM form",
        "Use the .pub file from `babelci keygen`, or the output of `openssl pkey -pubout`."};
  }
  return PublicKey{raw_part(EVP_PKEY_get_raw_public_key, key)};
}

std::string PublicKey::pem() const {
  const Key key = load_raw(EVP_PKEY_new_raw_public_key, raw);
  return written([&](BIO* out) { return PEM_write_bio_PUBKEY(out, key.get()); });
}

bool PublicKey::verifies(std::string_view message, std::string_view signature) const {
  const Key key = load_raw(EVP_PKEY_new_raw_public_key, raw);
  const Context context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  return key && context && signature.size() == signature_size &&
         EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
         EVP_DigestVerify(context.get(), unsigned_bytes(signature), signature.size(),
                          unsigned_bytes(message), message.size()) == 1;
}

PrivateKey PrivateKey::generate() {
  start_openssl();
  std::string seed(ed25519_key_size, '\0');
  demand(RAND_priv_bytes(bytes_in(seed), static_cast<int>(seed.size())) == 1);
  return PrivateKey(std::move(seed));
}

Result<PrivateKey> PrivateKey::from_pem(std::string_view pem) {
  if (const Key key = load_pem(PEM_read_bio_PrivateKey, pem)) {
    return PrivateKey(raw_part(EVP_PKEY_get_raw_private_key, key));
  }
  if (mentions(pem, "ENCRYPTED")) {
    return Error{"the key has a passphrase, and babelci never asks for one",
                 "Pass it decrypted: BABELCI_SIGNING_KEY=\"$(openssl pkey -in KEY)\"."};
  }
  if (mentions(pem, "PUBLIC KEY")) {
    return Error{"this is a public key, which cannot sign", "Use the file without .pub."};
  }
  return Error{"not an Ed25519 private key in PKCS#8 PEM form", "Make one with `babelci keygen`."};
}

std::string PrivateKey::pem() const {
  const Key key = load_raw(EVP_PKEY_new_raw_private_key, seed_);
  return written([&](BIO* out) {
    return PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
  });
}

PublicKey PrivateKey::public_key() const {
  return {raw_part(EVP_PKEY_get_raw_public_key, load_raw(EVP_PKEY_new_raw_private_key, seed_))};
}

std::string PrivateKey::sign(std::string_view message) const {
  const Key key = load_raw(EVP_PKEY_new_raw_private_key, seed_);
  const Context context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::string signature(signature_size, '\0');
  std::size_t size = signature.size();
  demand(key && context &&
         EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
         EVP_DigestSign(context.get(), bytes_in(signature), &size, unsigned_bytes(message),
                        message.size()) == 1);
  return signature;
}

}  // namespace babelci::crypto
