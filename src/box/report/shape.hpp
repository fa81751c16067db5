#pragma once

#include <optional>
#include <string>
#include <vector>

#include "babelci/json.hpp"
#include "box/blame/shape.hpp"
#include "core/report/ci.hpp"
#include "core/report/style.hpp"

namespace babelci::report {

struct ScenarioResult {
  const box::Scenario* scenario;
  std::optional<bool> passed{};  ///< Empty when it was not run.
};

struct ShapeReport {
  std::string scope;  ///< Which files were checked: "changed since main".
  std::size_t files = 0;
  bool map_changed = false;
  std::string left_out{};     ///< What this scope cannot show, and the cure.
  box::ShapeResult result{};  ///< Each problem names its file, as seen from here.
  std::vector<ScenarioResult> scenarios{};

  bool passed() const;
};

std::string shape_text(const ShapeReport& report, const Style& style);
json::Value shape_json(const ShapeReport& report);
std::vector<Section> shape_sections(const ShapeReport& report);

}  // namespace babelci::report
