#include "box/report/wrappers.hpp"

#include "box/blame/matcher.hpp"
#include "box/report/bundle.hpp"
#include "box/report/typescript.hpp"
#include "core/base/embedded.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

json::Value wrapped_edge(const Side& side) {
  json::Object edge;
  if (!side.personal.empty())
    edge.append("personal", json::Array(side.personal.begin(), side.personal.end()));
  if (side.contract) edge.append("schema", side.contract->schema());
  return edge;
}

/// Each box's id, and what its wrapper needs, as the literal of a string that holds JSON.
Result<std::string> wrapper_rows(const Map& map, std::string_view indent) {
  Matcher matcher(map);
  std::string rows;
  for (const Box& box : map.boxes) {
    const std::string span = TRY(matcher.span_name(box));
    json::Object row{{"id", box.id},
                     {"span", span},
                     {"in", wrapped_edge(box.in)},
                     {"out", wrapped_edge(box.out)}};
    if (!box.attributes.empty())
      row.append("attributes", json::Object{{std::string(box_attribute), box.id}});
    rows += text::format("{}{},\n", indent, json::canonical(json::canonical(row)));
  }
  return rows;
}

/// Replaces the line that has `marker`.
std::string filled_in(std::string text, std::string_view marker, std::string_view lines) {
  const std::size_t start = text.rfind('\n', text.find(marker)) + 1;
  return text.replace(start, text.find('\n', start) + 1 - start, lines);
}

constexpr std::string_view rows_marker = "The map's boxes go here.";

}  // namespace

Result<std::string> javascript_wrappers(const Map& map) {
  const std::string rows = TRY(wrapper_rows(map, "  "));
  return std::string(javascript_banner) +
         filled_in(report::bundle({"masking", "streams", "wrappers"}), rows_marker, rows);
}

std::string typescript_declarations(const Map& map) {
  const auto type = [](const Side& side) {
    return side.contract ? typescript_type(side.contract->schema()) : "any";
  };
  std::string rows;
  for (const Box& box : map.boxes) {
    rows += text::format("  {}: {{\n    in: {};\n    out: {};\n  }};\n", json::canonical(box.id),
                         type(box.in), type(box.out));
  }
  const std::string_view declarations = embedded::file("src/box/report/assets/declarations.d.ts");
  return std::string(javascript_banner) + filled_in(std::string(declarations), rows_marker, rows);
}

Result<std::string> python_wrappers(const Map& map) {
  const std::string rows = TRY(wrapper_rows(map, "    "));
  std::string ids;
  for (const Box& box : map.boxes) ids += text::format("    {},\n", json::compact(box.id));
  std::string module = filled_in(std::string(embedded::file("src/box/report/assets/wrappers.py")),
                                 rows_marker, rows);
  if (!ids.empty()) module = filled_in(std::move(module), "The map's ids go here.", ids);
  return "# Written by `babelci box gen py`. Change the box map, then run that again.\n" + module;
}

}  // namespace babelci::box
