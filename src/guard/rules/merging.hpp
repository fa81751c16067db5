#pragma once

#include <map>
#include <string>
#include <vector>

#include "guard/rules/state.hpp"

/// Release 0.3.0 kept a journal in each worktree. These bring one into the clone's.
namespace babelci::guard {

struct OldJournal {
  std::vector<Event> events;
  std::string head;      ///< Its last event's hash.
  std::string worktree;  ///< Git's name for the one that it was in.
};

/// The event as the clone's journal keeps it, where it changes no record.
Entry as_imported(const Event& event, const std::string& worktree);

/// The entry that gives `ours` what the old journal knew. Where the two disagree on an action, the
/// answer that keeps it from running again wins. `offset` is added to its events' numbers, and
/// `texts` has the contracts that are at hand, by digest.
Result<Entry> merge_entry(Store& ours, const OldJournal& old, std::int64_t offset,
                          const std::map<std::string, json::Value>& texts);

/// Whether a journal that ended at this hash has been merged already.
Result<bool> was_merged(Store& ours, const std::string& head);

}  // namespace babelci::guard
