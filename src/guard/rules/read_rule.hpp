#pragma once

#include <set>

#include "core/json/reader.hpp"
#include "guard/rules/contract.hpp"

/// The parts of the contract's reader that rules share with its other lists, and with packs.
namespace babelci::guard {

using Ids = std::set<std::string, std::less<>>;

/// What a rule may refer to.
struct RuleContext {
  Version version = Version::v0_2;
  Ids evidence{};
  Ids assumptions{};
};

Rule read_rule(const json::Node& node, Ids& ids, const RuleContext& context);
std::vector<Matcher> read_exceptions(const json::Node& list);

/// An id that is not among `ids`, which it joins.
std::string new_id(const json::Node& node, Ids& ids);
/// A command as a list of words.
std::vector<std::string> read_words(const json::Node& list);
/// Path globs, with `{a,b}` written out. Left as it is, it would silently match nothing.
std::vector<std::string> read_globs(const json::Node& list);
std::vector<std::string> read_references(const json::Node& list, const Ids& ids,
                                         std::string_view section);
/// Fails for something that a contract of version 0.1 cannot have.
void demand_0_2(const json::Node& node, Version version);

}  // namespace babelci::guard
