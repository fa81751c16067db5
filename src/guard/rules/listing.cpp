#include "guard/rules/listing.hpp"

#include <map>

#include "guard/rules/packs.hpp"

namespace babelci::guard {

std::vector<ListedRule> list_rules(const std::vector<const Contract*>& contracts) {
  std::vector<ListedRule> listed;
  std::map<std::string, std::size_t> places;
  for (const Contract* const contract : contracts) {
    const auto add = [&](Rule rule, const Pack* pack) {
      const auto [place, is_new] = places.try_emplace(rule.id, listed.size());
      if (!is_new && listed[place->second].rule.decides_as(rule)) return;
      listed.push_back({std::move(rule), pack, contract != contracts.front()});
    };
    for (const Rule& rule : contract->rules) add(rule, nullptr);
    for (const Pack* const pack : contract->packs) {
      for (Rule& rule : rules_in_force(*pack, *contract)) add(std::move(rule), pack);
    }
  }
  return listed;
}

}  // namespace babelci::guard
