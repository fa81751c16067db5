#pragma once

#include <string>
#include <vector>

#include "babelci/json.hpp"

/// The owner's edits of a contract's rules, on the document, which keeps its comments and order.
namespace babelci::guard {

/// What a constraint forbids, as it was typed. A command is shell words, such as `git push`.
struct Prohibition {
  using Texts = std::vector<std::string>;

  Texts commands{};
  Texts any_arg{};  ///< Narrows each of the commands, as `env` and `folder` do.
  Texts env{};
  Texts folder{};
  Texts writes{};
  Texts adds{};  ///< With these or `drops`, `writes` only says where.
  Texts drops{};
  Texts removes{};
  Texts reads{};
  Texts tools{};
  Texts where{};  ///< Each as `POINTER=GLOB`. Narrows each of the tools.

  Texts branch{};
  bool existing = false;
  bool recursive = false;
  bool outside = false;
  Texts except{};  ///< Each is a command, or an option.
  Texts except_paths{};
  Texts except_lines{};
  Texts except_branches{};

  bool warns = false;
  bool needs_approval = false;
  Texts needs_evidence{};
  std::string reason{};

  Texts wrappers{};
  Texts packs{};

  bool operator==(const Prohibition&) const = default;
  bool empty() const { return *this == Prohibition(); }
};

/// Appends to a list of a contract or of a rule, unless the entry is there.
void add_once(json::Object& holder, std::string_view key, json::Value entry);

/// Appends a rule for each command, each tool and each kind of path, and gives the ids of those
/// that are new. `contract` must be a valid one.
Result<std::vector<std::string>> add_rules(json::Value& contract, const std::string& constraint,
                                           const Prohibition& prohibition);

/// Ends the rule or the pack of that name. A pack's rule is switched off, with the reason. False
/// when none of that name is in force.
bool end_rule(json::Value& contract, const std::string& id, const std::string& reason);

}  // namespace babelci::guard
