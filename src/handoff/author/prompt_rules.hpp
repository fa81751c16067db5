#pragma once

#include <string>
#include <vector>

#include "handoff/author/edit.hpp"

/// Constraints that the user stated in a prompt. They are kept apart from the handoff too, so that
/// no git command erases them.
namespace babelci::author {

struct PromptRule {
  Binding binding;
  std::string text;
  std::string id{};             ///< Empty until a handoff has taken it.
  std::string branch{};         ///< Where it was stated.
  std::size_t retirements = 0;  ///< Of that id, before it was stated.

  bool says_the_same(const PromptRule& other) const {
    return binding == other.binding && text == other.text;
  }
  bool operator==(const PromptRule&) const = default;
};

/// Whether the owner has retired it since it was stated.
bool has_ended(const PromptRule& rule, const Expectation* expectation);

/// The rules that have not ended, and whose words the handoff lacks or binds less. Either document
/// may be null.
std::vector<PromptRule> lacking(const std::vector<PromptRule>& rules, const Handoff* handoff,
                                const Expectation* expectation);

/// Adds the constraint, and pins a MUST.
Edit adopt(Draft& draft, const PromptRule& rule);

Result<std::vector<PromptRule>> read_prompt_rules(const json::Value& document);
json::Value to_json(const std::vector<PromptRule>& rules);

}  // namespace babelci::author
