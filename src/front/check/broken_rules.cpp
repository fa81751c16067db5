#include "front/check/broken_rules.hpp"

#include <map>

#include "core/base/try.hpp"
#include "core/os/checkout.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "guard/store/changed_files.hpp"
#include "handoff/history/rules.hpp"

namespace babelci::app {
namespace {

using Files = std::vector<guard::ChangedFile>;

/// A tree that has only one folder, under the name of another. Both are empty or end in a slash.
Result<std::string> renamed_tree(const os::Git& git, const std::string& commit,
                                 const std::string& old_folder, const std::string& new_folder) {
  std::string tree = TRY(git.run({"rev-parse", "--verify", commit + ":" + old_folder}));
  const std::vector<std::string_view> names = text::split(new_folder, '/');
  for (auto name = names.rbegin(); name != names.rend(); ++name) {
    if (name->empty()) continue;
    tree = TRY(git.run({"mktree", "-z"},
                       text::format("040000 tree {}\t{}", text::trim(tree), *name) + '\0'));
  }
  return std::string(text::trim(tree));
}

std::string folder_of(const std::string& place) { return place.substr(0, place.rfind(".babel")); }

/// A file that only moved with its project is not a new one, and neither are its lines.
Status drop_moved(std::vector<guard::Breach>& breaches, WatchedFiles& watched,
                  const std::string& renamed_base, const std::string& tip) {
  const Files files = TRY(watched.changes(renamed_base, tip));
  std::map<std::pair<const guard::Rule*, std::string>, std::size_t> lines;
  for (const guard::Breach& breach : watched.breaches_in(files))
    lines[{breach.rule, breach.file->path}] = breach.line;
  std::erase_if(breaches, [&](const guard::Breach& breach) {
    return !lines.contains({breach.rule, breach.file->path});
  });
  for (guard::Breach& breach : breaches) breach.line = lines.at({breach.rule, breach.file->path});
  return {};
}

Result<std::vector<history::Event>> events_since(const std::string& base,
                                                 const std::string& base_place,
                                                 const os::Project& project,
                                                 const os::Checkout& checkout,
                                                 WatchedFiles& watched) {
  constexpr std::size_t most_events = 100;
  const std::string tip = TRY(watched.snapshot(os::head_of(checkout).commit));
  const Files files = TRY(watched.changes(base, tip));
  std::vector<guard::Breach> breaches = watched.breaches_in(files);
  const std::string place = os::relative_to(os::join(project.root, ".babel"), checkout.top);
  if (place != base_place && !breaches.empty()) {
    const std::string renamed_base =
        TRY(renamed_tree(watched.git(), base, folder_of(base_place), folder_of(place)));
    TRY(drop_moved(breaches, watched, renamed_base, tip));
  }
  std::vector<history::Event> events;
  for (const guard::Breach& breach : breaches) {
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

}  // namespace

std::vector<history::Event> broken_rules(const os::Project& project, const json::Value& contract,
                                         const std::string& base, const std::string& base_place) {
  const Result<guard::Contract> read = guard::read_contract(contract);
  const std::optional<os::Checkout> checkout = os::find_checkout(project.root);
  if (!read || read->version == guard::Version::v0_1 || !checkout) return {};
  std::vector<guard::Rule> rules = guard::visible_rules(*read, true, {});
  if (rules.empty()) return {};

  WatchedFiles watched(std::move(rules), checkout->top, project.root);
  Result<std::vector<history::Event>> events =
      events_since(base, base_place, project, *checkout, watched);
  if (events) return *std::move(events);
  return {{.change = {history::gate_rule("base-unreadable"),
                      "the files that rules watch",
                      describe(events.error()),
                      {},
                      {}},
           .file = ".babel/intent.json"}};
}

}  // namespace babelci::app
