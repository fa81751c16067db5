#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "core/json/view.hpp"
#include "transcript/model/events.hpp"

namespace babelci::transcript {

/// Where the records that a reader is given begin.
enum class Start : std::uint8_t { of_transcript, midway };

/// Turns one host's records into events. It skips any record that it does not know.
class Reader {
 public:
  Reader(Listener& listener, Start start) : listener_(listener), start_(start) {}
  virtual ~Reader() = default;

  /// Whether the start of a line shows a record that `read` would skip. Those are half of a
  /// transcript's bytes, and then need no parsing.
  virtual bool skips(std::string_view /*start*/) const { return false; }
  virtual void read(json::View record, std::size_t line) = 0;
  /// Passes on what was held back for a later record.
  virtual void finish() {}

 protected:
  Listener& listener_;
  Start start_;
};

struct Format {
  std::string_view host;   ///< As reports and `hook install` name it.
  std::string_view title;  ///< As people do.
  /// Whether only this format has such a record.
  bool (*owns)(json::View record);
  std::unique_ptr<Reader> (*make_reader)(Listener& listener, Start start);
};

template <class SomeReader>
std::unique_ptr<Reader> make_reader(Listener& listener, Start start) {
  return std::make_unique<SomeReader>(listener, start);
}

extern const Format claude_format;
extern const Format codex_format;
extern const Format gemini_format;
extern const Format copilot_format;
extern const Format opencode_format;
extern const Format messages_format;

std::span<const Format* const> formats();

}  // namespace babelci::transcript
