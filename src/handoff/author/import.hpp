#pragma once

#include <string>
#include <vector>

#include "handoff/author/wording.hpp"

namespace babelci::author {

struct Proposal {
  Reading reading;
  std::size_t line;
  std::string text;
  std::string why{};  ///< A decision's reason.
};

/// Sorts every statement of a Markdown note, in the order written. None is left out but code,
/// comments, section names and "(none)".
std::vector<Proposal> propose(std::string_view note);

}  // namespace babelci::author
