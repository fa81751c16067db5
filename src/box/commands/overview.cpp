#include "box/commands/overview.hpp"

#include <algorithm>

#include "box/commands/inputs.hpp"
#include "box/store/runs.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

Result<std::optional<box::Map>> map_if_any(const std::string& path) {
  if (!os::exists(path)) return std::optional<box::Map>();
  return std::optional(TRY(TRY(load_file(path)).parse_as(box::read_map)));
}

Result<std::vector<TierSize>> kept_sizes(const std::string& path) {
  if (!os::exists(path)) return std::vector<TierSize>();
  RunStore store = TRY(RunStore::open(path));
  TRY(store.expire(os::now_seconds()));
  return store.sizes();
}

std::size_t empty_contracts(const box::Map& map) {
  return static_cast<std::size_t>(
      std::count_if(map.boxes.begin(), map.boxes.end(),
                    [](const box::Box& box) { return !box.in.contract && !box.out.contract; }));
}

std::string map_line(const box::Map& map) {
  const std::size_t bare = empty_contracts(map);
  return text::format("{} in {}{}", text::count(map.boxes.size(), "box", "boxes"),
                      text::count(map.scenarios.size(), "scenario"),
                      bare > 0 ? text::format(", {} with an empty contract", bare) : "");
}

std::string kept_line(const std::vector<TierSize>& sizes) {
  std::vector<std::string> parts;
  parts.reserve(sizes.size());
  for (const TierSize& size : sizes) {
    parts.push_back(
        text::format("{} in {}{}", text::count(size.runs, "run"), text::printable(size.tier),
                     size.failing > 0 ? text::format(" ({} failed)", size.failing) : ""));
  }
  return "kept: " + text::join(parts, ", ");
}

json::Value box_fields(const box::Map& map, const std::vector<TierSize>& sizes) {
  json::Array kept;
  for (const TierSize& size : sizes)
    kept.emplace_back(
        json::Object{{"tier", size.tier}, {"runs", size.runs}, {"failed_runs", size.failing}});
  return json::Object{{"boxes", map.boxes.size()},
                      {"scenarios", map.scenarios.size()},
                      {"empty_contracts", empty_contracts(map)},
                      {"kept", std::move(kept)}};
}

Result<BoxOverview> read_box_overview(const os::Project& project) {
  std::optional<box::Map> map = TRY(map_if_any(project.file(box_map_name)));
  const std::vector<TierSize> sizes = TRY(kept_sizes(project.file(run_store_name)));
  if (!map && sizes.empty()) return BoxOverview{{"no map; `babelci box init TRACE` drafts one"}};
  BoxOverview overview;
  if (map) overview.lines.push_back(map_line(*map));
  if (!sizes.empty()) overview.lines.push_back(kept_line(sizes));
  overview.fields = box_fields(std::move(map).value_or(box::Map()), sizes);
  return overview;
}

}  // namespace

BoxOverview box_overview(const os::Project& project) {
  Result<BoxOverview> overview = read_box_overview(project);
  if (overview) return *std::move(overview);
  const std::string error = describe(overview.error());
  return {{"ERROR " + error}, json::Object{{"error", error}}};
}

}  // namespace babelci::app
