#include "box/commands/status.hpp"

#include <algorithm>

#include "box/commands/inputs.hpp"
#include "box/store/runs.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

Result<std::string> map_line(const std::string& path) {
  if (!os::exists(path)) return std::string();
  const box::Map map = TRY(TRY(load_file(path)).parse_as(box::read_map));
  const auto bare = std::count_if(map.boxes.begin(), map.boxes.end(), [](const box::Box& box) {
    return !box.in.contract && !box.out.contract;
  });
  return text::format("{} in {}{}\n", text::count(map.boxes.size(), "box", "boxes"),
                      text::count(map.scenarios.size(), "scenario"),
                      bare > 0 ? text::format(", {} with an empty contract", bare) : "");
}

Result<std::string> runs_line(const std::string& path) {
  if (!os::exists(path)) return std::string();
  RunStore store = TRY(RunStore::open(path));
  TRY(store.expire(os::now_seconds()));
  const std::vector<TierSize> sizes = TRY(store.sizes());
  std::vector<std::string> parts;
  parts.reserve(sizes.size());
  for (const TierSize& size : sizes) {
    parts.push_back(
        text::format("{} in {}{}", text::count(size.runs, "run"), text::printable(size.tier),
                     size.failing > 0 ? text::format(" ({} failed)", size.failing) : ""));
  }
  return parts.empty() ? "" : text::format("kept: {}\n", text::join(parts, ", "));
}

}  // namespace

Result<std::string> box_status(const os::Project& project) {
  const std::string map = TRY(map_line(project.file(box_map_name)));
  return map + TRY(runs_line(project.file(run_store_name)));
}

}  // namespace babelci::app
