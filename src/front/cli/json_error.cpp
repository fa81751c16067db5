#include "front/cli/json_error.hpp"

#include <algorithm>
#include <array>

#include "babelci/json.hpp"

namespace babelci::cli {
namespace {

json::Value error_json(const Error& error) {
  const auto text = [](const std::string& value) {
    return value.empty() ? json::Value() : json::Value(value);
  };
  const auto count = [](std::size_t value) {
    return value == 0 ? json::Value() : json::Value(value);
  };
  return json::Object{{"schema", "babel-error/0.1"},
                      {"verdict", "ERROR"},
                      {"error", describe(error)},
                      {"message", error.message},
                      {"hint", error.hint},
                      {"file", text(error.file)},
                      {"line", count(error.position.line)},
                      {"column", count(error.position.column)},
                      {"where", text(error.where)}};
}

}  // namespace

void repeat_error_as_json(std::span<const std::string> words, os::Console& console) {
  const auto end = std::find(words.begin(), words.end(), "--");
  const auto has = [&](std::string_view word) {
    return std::find(words.begin(), end, word) != end;
  };
  constexpr std::array format_json{"--format", "json"};
  const bool wants_json =
      has("--json") || has("--format=json") ||
      std::search(words.begin(), end, format_json.begin(), format_json.end()) != end;
  if (!wants_json) return;
  const Error unfinished{"the command is not complete", "See `babelci --help`."};
  console.out(json::compact(error_json(console.last_error().value_or(unfinished))) + "\n");
  static_cast<void>(console.flush());
}

}  // namespace babelci::cli
