#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"

/// Reading other programs' JSON in bulk. Unlike `parse`, this is lenient and makes no copy of a
/// value: a wrong type reads as nothing, and the first of two equal keys counts.
namespace babelci::json {

/// One value or key, in a flat list in the document's order.
struct Token {
  enum class Type : std::uint8_t { null, no, yes, number, string, array, object };

  const char* text = "";
  std::uint32_t size = 0;    ///< Of the text.
  std::uint32_t extent = 1;  ///< The tokens that it takes, its own included.
  Type type = Type::null;
};

/// A value of a Document, valid until that parses again. One that is absent reads as null.
class View {
 public:
  class Iterator {
   public:
    Iterator(const Token* at, std::uint32_t keys) : at_(at), keys_(keys) {}
    View operator*() const { return View(at_ + keys_); }
    void operator++() { at_ += keys_ + at_[keys_].extent; }
    bool operator!=(const Iterator& other) const { return at_ != other.at_; }

   private:
    const Token* at_;
    std::uint32_t keys_;  ///< Before each value: 1 in an object.
  };

  struct Range {
    Iterator first;
    Iterator last;
    Iterator begin() const { return first; }
    Iterator end() const { return last; }
  };

  View() = default;
  explicit View(const Token* token) : token_(token) {}

  bool exists() const { return token_ != &absent; }
  bool is_null() const { return token_->type == Token::Type::null; }
  bool is_true() const { return token_->type == Token::Type::yes; }
  bool is_false() const { return token_->type == Token::Type::no; }
  bool is_string() const { return token_->type == Token::Type::string; }
  bool is_array() const { return token_->type == Token::Type::array; }
  bool is_object() const { return token_->type == Token::Type::object; }

  /// The string, or "" for any other type. It may hold invalid UTF-8.
  std::string_view text() const { return {token_->text, is_string() ? token_->size : 0}; }
  std::optional<std::int64_t> integer() const;

  View operator[](std::string_view key) const {
    if (!is_object()) return {};
    for (const Token* at = token_ + 1; at != token_ + token_->extent; at += 1 + at[1].extent) {
      if (std::string_view(at->text, at->size) == key) return View(at + 1);
    }
    return {};
  }

  /// An array's items, or none.
  Range items() const { return children(is_array(), 0); }
  /// An object's values, or none.
  Range values() const { return children(is_object(), 1); }

  /// Every string inside it, at any depth, keys included.
  template <class Visit>
  void for_each_string(Visit visit) const {
    for (const Token* at = token_; at != token_ + token_->extent; ++at) {
      if (at->type == Token::Type::string) visit(std::string_view(at->text, at->size));
    }
  }

  Value to_value() const;

 private:
  friend class Document;
  static constexpr Token absent{};

  Range children(bool has_any, std::uint32_t keys) const {
    const Token* const end = token_ + token_->extent;
    return {{has_any ? token_ + 1 : end, keys}, {end, keys}};
  }

  const Token* token_ = &absent;
};

/// Parses one text after another, in the same memory.
class Document {
 public:
  /// Absent when the text is no JSON, or is past the limits. Half a surrogate pair, which
  /// JavaScript writes when it cuts a string, reads as U+FFFD.
  View parse(std::string_view text);

  /// Where an object's first key stands in the text. Empty for any other value.
  std::optional<std::size_t> offset_of(View object) const;

 private:
  enum class Parsed : std::uint8_t { whole, bad_surrogate, malformed };

  void load(std::string_view text);
  Parsed parse_in_place(std::size_t size);

  std::string buffer_;
  std::vector<Token> tokens_;
};

}  // namespace babelci::json
