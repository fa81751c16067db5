#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/result.hpp"
#include "box/trace/span_builder.hpp"

namespace babelci::trace {

struct DocumentProblem {
  enum class Kind : std::uint8_t { syntax, other_format, content };

  Error error;  ///< Placed within the document.
  Kind kind;
};

/// Whether the text has one of the keys that an OTLP/JSON document starts with.
bool may_be_otlp(std::string_view text);

/// Appends the spans of one OTLP/JSON document, or of a list of them, without building a tree.
/// After a problem, `spans` is as it was.
std::optional<DocumentProblem> read_otlp_json(std::string_view text, const Wanted& wanted,
                                              std::vector<Span>& spans);

}  // namespace babelci::trace
