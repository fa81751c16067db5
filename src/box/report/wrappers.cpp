#include "box/report/wrappers.hpp"

#include "core/base/embedded.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

json::Value personal_fields(const Side& side) {
  return json::Array(side.personal.begin(), side.personal.end());
}

}  // namespace

Result<std::string> javascript_wrappers(const Map& map) {
  Matcher matcher(map);
  std::string rows;
  for (const Box& box : map.boxes) {
    const auto span = TRY(matcher.span_name(box));
    json::Object row{{"span", span}};
    if (!box.in.personal.empty()) row.append("personalIn", personal_fields(box.in));
    if (!box.out.personal.empty()) row.append("personalOut", personal_fields(box.out));
    rows += text::format("  [{}, {}],\n", json::canonical(box.id), json::canonical(row));
  }
  constexpr std::string_view marker = "  // The map's boxes go here.\n";
  std::string module(embedded::file("src/box/report/assets/wrappers.js"));
  module.replace(module.find(marker), marker.size(), rows);
  return "// Written by `babelci box gen js`. Change the box map, then run that again.\n" + module;
}

}  // namespace babelci::box
