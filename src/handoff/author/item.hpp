#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/expectation.hpp"
#include "babelci/item.hpp"

namespace babelci::author {

std::vector<Item> listed_items(const Handoff& handoff);
std::vector<Item> pinned_items(const Expectation& expectation);

bool is_listed(const Handoff& handoff, const Item& item);
bool is_pinned(const Expectation& expectation, const Item& item);
std::size_t times_retired(const Expectation& expectation, const Item& item);

/// Finds what the user typed, an id or a subject, among the listed and the pinned items.
Result<Item> find_item(const Handoff& handoff, const Expectation& expectation,
                       std::string_view typed);

/// The other decision that supersedes this one, or null while it stands.
const Decision* successor_of(const Handoff& handoff, std::string_view decision_id);

/// Takes an item out, with the alias and the source edges that only it used.
void remove_item(Handoff& handoff, const Item& item);

}  // namespace babelci::author
