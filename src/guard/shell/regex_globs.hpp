#pragma once

#include <optional>

#include "guard/shell/selection.hpp"

namespace babelci::shell {

/// A test whose globs fit all that an extended regular expression matches in full. Empty when the
/// expression is computed, broken or too intricate.
std::optional<Selection::Test> test_of_regex(std::string_view regex, Selection::Test::On on,
                                             bool ignores_case);

}  // namespace babelci::shell
