#include "front/check/broken_rules.hpp"

#include "core/base/try.hpp"
#include "core/os/checkout.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "guard/store/changed_files.hpp"
#include "handoff/history/rules.hpp"

namespace babelci::app {
namespace {

Result<std::vector<guard::ChangedFile>> changes_since(const std::string& base,
                                                      const os::Checkout& checkout,
                                                      WatchedFiles& watched) {
  return watched.changes(base, TRY(watched.snapshot(os::head_of(checkout).commit)));
}

}  // namespace

std::vector<history::Event> broken_rules(const os::Project& project, const json::Value& contract,
                                         const std::string& base) {
  constexpr std::size_t most_events = 100;
  const Result<guard::Contract> read = guard::read_contract(contract);
  const std::optional<os::Checkout> checkout = os::find_checkout(project.root);
  if (!read || read->version == guard::Version::v0_1 || !checkout) return {};
  std::vector<guard::Rule> rules = guard::visible_rules(*read, true, {});
  if (rules.empty()) return {};

  WatchedFiles watched(std::move(rules), checkout->top, project.root);
  const Result<std::vector<guard::ChangedFile>> files = changes_since(base, *checkout, watched);
  if (!files) {
    return {{.change = {history::gate_rule("base-unreadable"),
                        "the files that rules watch",
                        describe(files.error()),
                        {},
                        {}},
             .file = ".babel/intent.json"}};
  }
  std::vector<history::Event> events;
  for (const guard::Breach& breach : watched.breaches_in(*files)) {
    if (events.size() == most_events) break;
    const guard::Rule& rule = *breach.rule;
    events.push_back(
        {.change = {history::gate_rule("rule-broken"),
                    text::format("rules[{}]", rule.id),
                    breach.describe(project.root) + (rule.reason.empty() ? "" : ". " + rule.reason),
                    {},
                    {}},
         .file = os::relative_to(breach.file->path, project.root),
         .position = {breach.line, 0}});
  }
  return events;
}

}  // namespace babelci::app
