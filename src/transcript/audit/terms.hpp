#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace babelci::transcript {

/// Stands for a text. The hooks store these, so the function never changes. The lowest three bits
/// are 0, and free for flags.
using Fingerprint = std::uint32_t;
Fingerprint fingerprint_of(std::string_view text);

/// A word that says what a sentence is about, as its stem or that of a synonym.
struct Term {
  Fingerprint id;
  Fingerprint start;       ///< Of its first letters, which a misspelling seldom changes.
  bool is_denied = false;  ///< A negation governs it: "do not amend".
  bool is_limited =
      false;  ///< Its clause has a negation or any other limit: "amend only if asked".
};
using Terms = std::vector<Term>;

/// In the order of `plain`, which comes from `plain_words`.
Terms terms_of(std::string_view plain);

/// Each term once, where it first stands.
Terms distinct(const Terms& terms);

const Term* find_term(const Terms& terms, Fingerprint id);

/// Whether it fits almost any instruction, as "file" and "change" do.
bool is_light(Fingerprint id);

/// Whether it names an act that is hard to undo, such as pushing or deleting.
bool is_weighty_act(Fingerprint id);

/// Whether it stands for whatever was discussed, as "plan" and "approach" do.
bool is_placeholder(Fingerprint id);

}  // namespace babelci::transcript
