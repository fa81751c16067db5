#pragma once

#include <memory>
#include <string_view>

struct sb_stemmer;

namespace babelci::language {

/// Snowball's stemmer for English. It serves one thread at a time.
class Stemmer {
 public:
  Stemmer();

  /// The stem of a word in lower case, valid until the next call.
  std::string_view stem(std::string_view word);

 private:
  std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> stemmer_;
};

}  // namespace babelci::language
