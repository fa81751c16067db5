#include "core/json/view.hpp"

#include <charconv>

#include "core/base/limits.hpp"
#include "core/json/mend.hpp"
#include "core/json/rapid.hpp"

namespace babelci::json {
namespace {

/// The scanner reads whole blocks of 16 bytes.
constexpr std::size_t scanner_padding = 32;

class TokenWriter : public rapid::BaseReaderHandler<rapid::UTF8<>, TokenWriter> {
 public:
  explicit TokenWriter(std::vector<Token>& tokens) : tokens_(tokens) {}

  bool Null() { return add(Token::Type::null); }
  bool Bool(bool flag) { return add(flag ? Token::Type::yes : Token::Type::no); }
  bool RawNumber(const char* text, unsigned size, bool /*copy*/) {
    return add(Token::Type::number, text, size);
  }
  bool String(const char* text, unsigned size, bool /*copy*/) {
    return add(Token::Type::string, text, size);
  }
  bool StartObject() { return open(Token::Type::object); }
  bool EndObject(unsigned /*members*/) { return close(); }
  bool StartArray() { return open(Token::Type::array); }
  bool EndArray(unsigned /*items*/) { return close(); }

 private:
  bool add(Token::Type type, const char* text = "", std::uint32_t size = 0) {
    tokens_.push_back({text, size, 1, type});
    return true;
  }

  bool open(Token::Type type) {
    if (depth_ == limits::nesting) return false;
    open_[depth_++] = tokens_.size();
    return add(type);
  }

  bool close() {
    const std::size_t start = open_[--depth_];
    tokens_[start].extent = static_cast<std::uint32_t>(tokens_.size() - start);
    return true;
  }

  std::vector<Token>& tokens_;
  std::size_t open_[limits::nesting];
  std::size_t depth_ = 0;
};

}  // namespace

std::optional<std::int64_t> View::integer() const {
  if (token_->type != Token::Type::number) return std::nullopt;
  std::int64_t number = 0;
  const char* const end = token_->text + token_->size;
  const std::from_chars_result read = std::from_chars(token_->text, end, number);
  return read.ec == std::errc() && read.ptr == end ? std::optional(number) : std::nullopt;
}

Value View::to_value() const {
  switch (token_->type) {
    case Token::Type::null: return {};
    case Token::Type::no: return false;
    case Token::Type::yes: return true;
    case Token::Type::string: return text();
    case Token::Type::number: {
      Result<Value> number = json::parse({token_->text, token_->size});
      return number ? *std::move(number) : Value();
    }
    case Token::Type::array: {
      Array array;
      for (const View item : items()) array.push_back(item.to_value());
      return array;
    }
    case Token::Type::object: break;
  }
  Object object;
  for (const View value : values()) {
    object.append(std::string(View(value.token_ - 1).text()), value.to_value());
  }
  return object;
}

void Document::load(std::string_view text) {
  buffer_.clear();
  buffer_.reserve(text.size() + scanner_padding);
  buffer_.append(text).append(scanner_padding, '\0');
}

Document::Parsed Document::parse_in_place(std::size_t size) {
  tokens_.clear();
  TokenWriter writer(tokens_);
  rapid::InsituStringStream stream(buffer_.data());
  const rapid::ParseResult result =
      rapid::Reader().Parse<rapid::kParseInsituFlag | rapid::kParseNumbersAsStringsFlag>(stream,
                                                                                         writer);
  if (result.Code() == rapid::kParseErrorStringUnicodeSurrogateInvalid)
    return Parsed::bad_surrogate;
  return !result.IsError() && stream.Tell() == size ? Parsed::whole : Parsed::malformed;
}

View Document::parse(std::string_view text) {
  if (text.size() > limits::document_bytes) return {};
  load(text);
  Parsed parsed = parse_in_place(text.size());
  if (parsed == Parsed::bad_surrogate) {
    load(text);
    replace_lone_surrogates(buffer_);
    parsed = parse_in_place(text.size());
  }
  return parsed == Parsed::whole ? View(tokens_.data()) : View();
}

std::optional<std::size_t> Document::offset_of(View object) const {
  if (!object.is_object() || object.token_->extent == 1) return std::nullopt;
  return static_cast<std::size_t>(object.token_[1].text - buffer_.data());
}

}  // namespace babelci::json
