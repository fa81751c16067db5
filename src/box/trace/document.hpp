#pragma once

#include <string_view>
#include <vector>

#include "babelci/result.hpp"
#include "box/trace/span.hpp"

namespace babelci::trace {

struct DocumentProblem {
  Error error;  ///< Placed within the document.
  bool is_syntax;
};

/// Appends the spans of one OTLP/JSON document, or of a list of them, without building a tree.
/// After a problem, `spans` is as it was.
std::optional<DocumentProblem> read_document(std::string_view text, std::vector<Span>& spans);

}  // namespace babelci::trace
