// The one file that includes nlohmann's parser. It adds what that parser leaves out: duplicate
// keys, integers of any size, and the limits.

#include <array>
#include <charconv>
#include <iterator>
#include <nlohmann/json.hpp>

#include "core/base/limits.hpp"
#include "core/json/key_set.hpp"
#include "core/json/long_integers.hpp"
#include "core/json/scanners.hpp"
#include "core/json/spelling.hpp"
#include "core/json/syntax_error.hpp"
#include "core/text/text.hpp"

namespace babelci::json {
namespace {

using Parser = nlohmann::json;

/// Publishes how far the parser has read, which its SAX interface does not tell.
struct TrackingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* text;
  std::size_t offset;
  std::size_t* reached;

  reference operator*() const { return text[offset]; }
  TrackingIterator& operator++() {
    *reached = ++offset;
    return *this;
  }
  bool operator==(const TrackingIterator& other) const { return offset == other.offset; }
};

class StrictSax {
 public:
  StrictSax(std::string_view text, Handler& handler, const std::size_t& cursor)
      : text_(text), handler_(handler), cursor_(cursor) {}

  bool null() {
    handler_.null();
    return true;
  }
  bool boolean(bool flag) {
    handler_.boolean(flag);
    return true;
  }
  bool number_integer(std::int64_t number) { return integer(number); }
  bool number_unsigned(std::uint64_t number) { return integer(number); }
  bool string(std::string& text) {
    handler_.string(text);
    return true;
  }
  static bool binary(Parser::binary_t& /*unused*/) { return false; }

  bool number_float(double rounded, const std::string& token) {
    // The token may be a disguise. The parser has read one byte past it, unless it ends the text.
    const bool ends_text = text_[cursor_ - 1] >= '0' && text_[cursor_ - 1] <= '9';
    const std::size_t start = cursor_ - token.size() - (ends_text ? 0 : 1);
    const std::string_view written = text_.substr(start, token.size());
    if (auto problem = too_many_digits(written)) return refuse(std::move(*problem), start);
    if (written.find_first_of(".eE") == std::string_view::npos) {
      handler_.number(written);
    } else {
      handler_.number(spell_double(rounded));
    }
    return true;
  }

  bool start_object(std::size_t /*size*/) {
    if (!descend()) return false;
    if (keys_.size() < depth_) keys_.resize(depth_);
    keys_[depth_ - 1].clear();
    handler_.start_object();
    return true;
  }

  bool key(std::string& name) {
    if (!keys_[depth_ - 1].insert_copy(name)) {
      return refuse({text::format("duplicate key \"{}\"", text::excerpt(name)),
                     "Keep one of the two: readers disagree on which one counts."},
                    cursor_ - name.size() - 2);
    }
    handler_.key(name);
    return true;
  }

  bool end_object() {
    --depth_;
    handler_.end_object();
    return true;
  }
  bool start_array(std::size_t /*size*/) {
    if (!descend()) return false;
    handler_.start_array();
    return true;
  }
  bool end_array() {
    --depth_;
    handler_.end_array();
    return true;
  }

  bool parse_error(std::size_t read, const std::string& token, const std::exception& error) {
    error_ = explain_syntax_error(text_, read, token, error.what());
    return false;
  }

  Error take_error() { return std::move(error_); }

 private:
  template <class Integer>
  bool integer(Integer number) {
    std::array<char, 24> digits{};
    const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    handler_.number({digits.data(), static_cast<std::size_t>(end - digits.data())});
    return true;
  }

  bool descend() {
    if (++depth_ <= limits::nesting) return true;
    return refuse({text::format("nested deeper than the limit of {} levels", limits::nesting),
                   "Flatten the value, or store it as a string."},
                  cursor_ - 1);
  }

  bool refuse(Error error, std::size_t offset) {
    error_ = std::move(error);
    error_.position = text::position_of(text_, offset);
    return false;
  }

  std::string_view text_;
  Handler& handler_;
  const std::size_t& cursor_;
  std::size_t depth_ = 0;
  std::vector<KeySet> keys_;
  Error error_;
};

}  // namespace

Status reference_scan(std::string_view text, Handler& handler, std::size_t& cursor) {
  StrictSax sax(text, handler, cursor);
  const std::optional<std::string> disguised = disguise_long_integers(text);
  const char* const bytes = disguised ? disguised->data() : text.data();
  if (Parser::sax_parse(TrackingIterator{bytes, 0, &cursor},
                        TrackingIterator{bytes, text.size(), &cursor}, &sax)) {
    return {};
  }
  return sax.take_error();
}

}  // namespace babelci::json
