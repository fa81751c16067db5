#pragma once

#include "core/os/console.hpp"

namespace babelci::app {

/// Asks about one thing after another. Questions go to standard error, so that results stay apart.
class Picker {
 public:
  explicit Picker(os::Console& console) : console_(console) {}

  /// Shows `text`, which must be printable, and waits for yes, no, all the rest or none of them.
  /// The end of the input is an Error.
  Result<bool> accepts(std::string_view text);

 private:
  os::Console& console_;
  std::optional<bool> for_the_rest_;
};

/// Asks until the answer begins a choice that the question writes as `[y]es`, and gives its letter.
/// An empty answer means the first of `letters`.
Result<char> ask(os::Console& console, std::string_view question, std::string_view letters);

}  // namespace babelci::app
