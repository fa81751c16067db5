#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "babelci/handoff.hpp"

namespace babelci::hooks {

/// A `must:` or `should:` line of a prompt.
struct Directive {
  Binding binding;
  std::string text;

  bool operator==(const Directive&) const = default;
};

struct PromptReading {
  std::vector<Directive> directives;
  /// Lines that look like one but may be pasted text. The user is told that they were passed over.
  std::vector<std::string> near_misses;
};

PromptReading read_prompt(std::string_view prompt);

}  // namespace babelci::hooks
