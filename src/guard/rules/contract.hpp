#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "babelci/json.hpp"
#include "guard/rules/action.hpp"

/// The owner's intent: what may be done, on what grounds, and when the work is finished.
namespace babelci::guard {

/// `babel_intent`. Under 0.1 every change needs the owner's authorization, and under 0.2 only one
/// that loosens.
enum class Version { v0_1, v0_2 };

inline constexpr std::string_view version_names[] = {"0.1", "0.2"};

/// What every command writes for a new contract.
inline constexpr std::string_view contract_version = version_names[1];

struct Pack;

/// What a rule or an exception matches. All that is set must hold.
struct Matcher {
  std::string tool{};
  std::vector<std::pair<std::string, std::string>> where{};  ///< JSON Pointer, glob.
  std::vector<std::string> command{};
  std::vector<std::string> any_arg{};
  std::vector<std::string> env{};
  std::vector<std::string> folder{};  ///< Where the command runs.
  std::vector<std::string> branch{};
  std::vector<std::string> reads{};
  std::vector<std::string> writes{};
  std::vector<std::string> removes{};
  std::vector<std::string> adds{};   ///< RE2 patterns.
  std::vector<std::string> drops{};  ///< RE2 patterns.
  bool existing = false;
  bool recursive = false;
  bool outside = false;
  /// What 0.2 reads differently, such as a dry run, does not change a rule of 0.1.
  Version version = Version::v0_1;

  bool operator==(const Matcher&) const = default;
  bool looks_at_text() const { return !adds.empty() || !drops.empty(); }
  bool looks_at_writes() const { return !writes.empty() || !removes.empty() || looks_at_text(); }
  bool looks_at_files() const { return looks_at_writes() || !reads.empty(); }
  bool narrows_command() const { return !any_arg.empty() || !env.empty() || !folder.empty(); }
  bool narrows_files() const { return existing || recursive || outside; }
};

/// `save` lets the action through once the uncommitted work has been saved.
enum class Effect { allow, block, warn, save };

inline constexpr std::string_view effect_names[] = {"allow", "block", "warn", "save"};

/// The sentence that a rule came from. It is prose, and decides nothing.
struct Origin {
  std::string file;
  std::int64_t line = 0;  ///< 0 when it is not given.
  std::string text{};
};

struct Rule : Matcher {
  Rule(std::string id, Effect effect) : id(std::move(id)), effect(effect) {}

  std::string id;
  Effect effect;
  std::vector<Matcher> except{};

  std::vector<std::string> needs_evidence{};
  std::vector<std::string> assumes{};
  bool needs_approval = false;
  bool once = false;
  std::vector<std::string> probe{};

  std::string constraint{};
  std::string reason{};
  std::optional<Origin> source{};
  std::vector<Action> should_match{};
  std::vector<Action> should_pass{};

  bool decides_as(const Rule& other) const {
    return Matcher::operator==(other) && effect == other.effect && except == other.except &&
           needs_evidence == other.needs_evidence && assumes == other.assumes &&
           needs_approval == other.needs_approval && once == other.once;
  }
  bool has_conditions() const {
    return needs_approval || once || !needs_evidence.empty() || !assumes.empty();
  }
};

/// What a project changes in one rule of a pack.
struct Override {
  std::string id;
  bool off = false;
  std::vector<Matcher> except{};
};

struct Evidence {
  std::string id;
  std::vector<std::string> run;
  std::optional<std::int64_t> max_age_s;
  std::vector<std::string> watch;

  /// Changes when an earlier result would no longer speak for this evidence.
  std::string definition() const;
};

struct Assumption {
  std::string id;
  std::string statement;
  std::vector<std::string> watch;
};

struct Criterion {
  std::string id;
  std::string statement;
  std::vector<std::string> evidence;
};

struct Contract {
  Version version = Version::v0_2;
  std::string digest;  ///< Of the canonical form, so that layout does not count.
  std::string objective;
  bool blocks_by_default = false;
  std::vector<Rule> rules;  ///< Its own. packs.hpp gives those of its packs.
  std::vector<const Pack*> packs;
  std::vector<Override> overrides;
  std::vector<std::vector<std::string>> wrappers;
  std::vector<Evidence> evidence;
  std::vector<Assumption> assumptions;
  std::vector<Criterion> acceptance;
};

Result<Contract> read_contract(const json::Value& value);

template <class Item>
const Item* find_id(const std::vector<Item>& items, std::string_view id) {
  for (const Item& item : items) {
    if (item.id == id) return &item;
  }
  return nullptr;
}

template <class Item>
std::vector<std::string_view> ids_of(const std::vector<Item>& items) {
  std::vector<std::string_view> ids;
  ids.reserve(items.size());
  for (const Item& item : items) ids.push_back(item.id);
  return ids;
}

}  // namespace babelci::guard
