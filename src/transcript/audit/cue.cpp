#include "transcript/audit/cue.hpp"

#include <re2/re2.h>

#include <stdexcept>

#include "core/text/text.hpp"

namespace babelci::transcript {

Cue::Cue(std::initializer_list<std::string_view> patterns) : Cue("", patterns) {}

Cue::Cue(std::string_view lead, std::initializer_list<std::string_view> patterns) {
  RE2::Options options;
  options.set_encoding(RE2::Options::EncodingLatin1);  // A transcript need not be valid UTF-8.
  options.set_never_capture(true);
  options.set_log_errors(false);
  pattern_ =
      std::make_unique<RE2>(text::format("{}(?:{})", lead, text::join(patterns, "|")), options);
  if (!pattern_->ok()) throw std::logic_error("a cue does not compile: " + pattern_->error());
}

Cue::~Cue() = default;

bool Cue::is_in(std::string_view text) const {
  return pattern_->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

std::optional<std::string_view> Cue::find(std::string_view text) const {
  re2::StringPiece match;
  if (!pattern_->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, &match, 1)) {
    return std::nullopt;
  }
  return std::string_view(match.data(), match.size());
}

}  // namespace babelci::transcript
