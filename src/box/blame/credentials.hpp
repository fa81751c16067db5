#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace babelci::box {

struct Credential {
  enum class Kind : std::uint8_t { private_key, api_token };

  Kind kind;
  std::string_view issuer;  ///< Of a token, with its article: "a GitHub".
  std::size_t line;
};

/// The first private key and one API token that `bytes` has and `before` lacks.
std::vector<Credential> new_credentials(std::string_view bytes, std::string_view before = {});

}  // namespace babelci::box
