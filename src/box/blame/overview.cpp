#include "box/blame/overview.hpp"

#include <algorithm>

namespace babelci::box {

void Overview::count_links(const Run& run) {
  for (const Call& call : run.calls) {
    if (call.caller == nobody) continue;
    const std::string& from = run.calls[call.caller].span.box;
    const auto [place, is_new] = link_places_.try_emplace({from, call.span.box}, links.size());
    if (is_new) links.push_back({from, call.span.box});
    Link& link = links[place->second];
    ++link.calls;
    if (run.blamed && &call == &run.calls[run.blamed_break()->seen_at]) ++link.blames;
  }
}

void Overview::add(KeptRun kept) {
  const Run& run = kept.run;
  ++runs;
  count_links(run);
  Claim claim = Claim::recent;
  if (run.outcome != RunVerdict::held) {
    if (++failed_runs <= room_ / 2) claim = Claim::failure;
    const Call* const blamed = run.blamed_call();
    if (blamed != nullptr && ++blames[blamed->span.box] == 1) claim = Claim::first_of_its_box;
  } else if (good_titles_.size() < room_ / 4 && good_titles_.insert(run.title).second) {
    claim = Claim::first_good_one;
  }
  if (claim != Claim::recent || runs <= room_) entries_.push_back({claim, std::move(kept)});
}

std::vector<const KeptRun*> Overview::chosen() const {
  std::vector<const Entry*> ranked;
  ranked.reserve(entries_.size());
  for (const Entry& entry : entries_) ranked.push_back(&entry);
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const Entry* a, const Entry* b) { return a->claim < b->claim; });
  ranked.resize(std::min(ranked.size(), room_));
  std::sort(ranked.begin(), ranked.end());
  std::vector<const KeptRun*> kept;
  kept.reserve(ranked.size());
  for (const Entry* const entry : ranked) kept.push_back(&entry->kept);
  return kept;
}

}  // namespace babelci::box
