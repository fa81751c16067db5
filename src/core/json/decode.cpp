#include <algorithm>

#include "babelci/json.hpp"
#include "core/base/try.hpp"
#include "core/json/encoding.hpp"
#include "core/text/text.hpp"

namespace babelci::json {
namespace {

/// Overwrites the fence with spaces, so that positions in the document stay true.
void blank_code_fence(std::string& text) {
  const std::string_view body = text::trim(text);
  if (!body.starts_with("```") && !body.starts_with("~~~")) return;
  const std::size_t opening_end = body.find('\n');
  const std::size_t closing_start = body.rfind('\n');
  if (opening_end == std::string_view::npos) return;
  const auto start = text.begin() + (body.data() - text.data());
  std::fill_n(start, opening_end, ' ');
  const std::string_view closing = text::trim(body.substr(closing_start));
  if (closing.size() >= 3 && (closing.find_first_not_of('`') == std::string_view::npos ||
                              closing.find_first_not_of('~') == std::string_view::npos)) {
    std::fill_n(text.begin() + (closing.data() - text.data()), closing.size(), ' ');
  }
}

}  // namespace

Result<std::string> decode(std::string bytes) {
  std::string text = TRY(to_utf8(std::move(bytes)));
  blank_code_fence(text);
  return text;
}

}  // namespace babelci::json
