#include "core/command/picker.hpp"

#include "core/base/try.hpp"
#include "core/text/text.hpp"

namespace babelci::app {

Result<char> ask(os::Console& console, std::string_view question, std::string_view letters) {
  while (true) {
    console.err(text::format("{} ", question));
    const std::optional<std::string> line = console.read_line();
    if (!line) {
      console.err("\n");
      return Error{"the input ended before the last answer", "Nothing was written."};
    }
    const std::string answer = text::ascii_lower(text::trim(*line));
    if (answer.empty()) return letters.front();
    // By its first letter alone, "abort" would take all the rest.
    const std::string as_offered = text::format("[{}]{}", answer[0], answer.substr(1));
    if (text::ascii_lower(question).find(as_offered) != std::string::npos) return answer[0];
  }
}

Result<bool> Picker::accepts(std::string_view text) {
  if (for_the_rest_) return *for_the_rest_;
  console_.err(text);
  const char answer =
      TRY(ask(console_, "Take it? [Y]es, [n]o, [a]ll the rest, [s]kip the rest:", "ynas"));
  if (answer == 'a' || answer == 's') for_the_rest_ = answer == 'a';
  return answer == 'y' || answer == 'a';
}

}  // namespace babelci::app
