#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/limits.hpp"
#include "core/json/key_set.hpp"
#include "core/json/plain_run.hpp"
#include "core/json/rapid.hpp"
#include "core/json/scanners.hpp"
#include "core/json/spelling.hpp"
#include "core/text/utf8.hpp"

namespace babelci::json {
namespace {

/// RapidJSON's stream for parsing in place, over text that it may not change. A plain string is
/// passed over, and stays where it is. Any other is put together in a buffer.
class ReadOnlyStream {
 public:
  using Ch = char;

  explicit ReadOnlyStream(std::string_view text)
      : begin_(text.data()), next_(begin_), end_(begin_ + text.size()) {}

  char Peek() const { return next_ != end_ ? *next_ : '\0'; }
  char Take() { return *next_++; }
  std::size_t Tell() const { return static_cast<std::size_t>(next_ - begin_); }

  /// Comes after a string's opening quote, and after a whole number.
  char* PutBegin() {
    if (next_ == begin_ || next_[-1] != '"') return nullptr;
    is_rewritten_ = false;
    plain_start_ = take_plain_run();
    return nullptr;
  }

  void Put(char byte) {
    const bool is_terminator = byte == '\0' && next_[-1] == '"';
    if (!is_terminator) rewrite(byte);
  }

  static std::size_t PutEnd(char* /*unused*/) { return 1; }
  static void Flush() {}

  void skip_whitespace() {
    const char* at = next_;
    while (at != end_ && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
      if (*at++ != '\n') continue;
      // A third of a sealed file is indentation.
      while (end_ - at >= 2 && std::memcmp(at, "  ", 2) == 0) at += 2;
    }
    next_ = at;
  }

  std::string_view last_string() const { return is_rewritten_ ? rewritten_ : plain_start_; }
  bool is_rewritten() const { return is_rewritten_; }
  std::string_view last_bytes(std::size_t count) const { return {next_ - count, count}; }

 private:
  void rewrite(char byte) {
    if (!std::exchange(is_rewritten_, true)) rewritten_ = plain_start_;
    rewritten_ += byte;
    // Only ASCII is sure to be the last byte of its character.
    if (static_cast<unsigned char>(byte) < 0x80) rewritten_ += take_plain_run();
  }

  std::string_view take_plain_run() {
    const std::size_t run = plain_run({next_, static_cast<std::size_t>(end_ - next_)});
    next_ += run;
    return last_bytes(run);
  }

  const char* begin_;
  const char* next_;
  const char* end_;
  std::string_view plain_start_;
  std::string rewritten_;
  bool is_rewritten_ = false;
};

/// RapidJSON finds this in place of its own, which stores the position after each space.
void SkipWhitespace(ReadOnlyStream& stream) { stream.skip_whitespace(); }

class QuickSax : public rapid::BaseReaderHandler<rapid::UTF8<>, QuickSax> {
 public:
  QuickSax(const ReadOnlyStream& stream, Handler& handler, std::size_t& cursor)
      : stream_(stream), handler_(handler), cursor_(cursor) {}

  bool Null() { return give(&Handler::null); }
  bool Bool(bool flag) { return give(&Handler::boolean, flag); }

  bool RawNumber(const char* /*unused*/, unsigned size, bool /*copy*/) {
    constexpr std::size_t longest_usual = 64;
    if (size > longest_usual) return false;
    const std::string_view written = stream_.last_bytes(size);
    const auto marks_double = [](char c) { return c == '.' || c == 'e' || c == 'E'; };
    if (std::none_of(written.begin(), written.end(), marks_double))
      return give_number(written == "-0" ? "0" : written);
    const double number = read_double(written);
    return std::isfinite(number) && give_number(spell_double(number));
  }

  bool String(const char* /*unused*/, unsigned /*size*/, bool /*copy*/) {
    return is_string_valid() && give(&Handler::string, stream_.last_string());
  }

  bool Key(const char* /*unused*/, unsigned /*size*/, bool /*copy*/) {
    const std::string_view name = stream_.last_string();
    KeySet& keys = keys_[depth_ - 1];
    const bool is_new = stream_.is_rewritten() ? keys.insert_copy(name) : keys.insert(name);
    return is_new && is_string_valid() && give(&Handler::key, name);
  }

  bool StartObject() {
    if (++depth_ > limits::nesting) return false;
    if (keys_.size() < depth_) keys_.resize(depth_);
    keys_[depth_ - 1].clear();
    return give(&Handler::start_object);
  }

  bool EndObject(unsigned /*members*/) {
    --depth_;
    return give(&Handler::end_object);
  }

  bool StartArray() { return ++depth_ <= limits::nesting && give(&Handler::start_array); }

  bool EndArray(unsigned /*items*/) {
    --depth_;
    return give(&Handler::end_array);
  }

  std::size_t events() const { return events_; }

 private:
  /// This also finds the lone low surrogate that RapidJSON lets through.
  bool is_string_valid() const {
    return !stream_.is_rewritten() ||
           utf8::find_invalid(stream_.last_string()) == std::string_view::npos;
  }

  template <class... Values>
  bool give(void (Handler::*event)(Values...), Values... values) {
    cursor_ = stream_.Tell();
    ++events_;
    (handler_.*event)(values...);
    return true;
  }

  /// The reference has read one more byte by the time it knows that a number has ended.
  bool give_number(std::string_view spelling) {
    cursor_ = stream_.Tell() + (stream_.Peek() != '\0' ? 1 : 0);
    ++events_;
    handler_.number(spelling);
    return true;
  }

  const ReadOnlyStream& stream_;
  Handler& handler_;
  std::size_t& cursor_;
  std::size_t events_ = 0;
  std::size_t depth_ = 0;
  std::vector<KeySet> keys_;
};

}  // namespace

QuickScan quick_scan(std::string_view text, Handler& handler, std::size_t& cursor) {
  ReadOnlyStream stream(text);
  QuickSax sax(stream, handler, cursor);
  const rapid::ParseResult result =
      rapid::Reader().Parse<rapid::kParseInsituFlag | rapid::kParseNumbersAsStringsFlag>(stream,
                                                                                         sax);
  if (!result.IsError()) cursor = text.size();
  return {!result.IsError(), sax.events()};
}

}  // namespace babelci::json
