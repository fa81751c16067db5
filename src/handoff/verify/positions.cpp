#include "handoff/verify/positions.hpp"

#include "core/json/path.hpp"

namespace babelci {

void add_positions(Verification& result, std::string_view text) {
  std::vector<std::string> paths;
  for (const LayerReport& report : result.layers) {
    for (const Finding& finding : report.findings) paths.push_back(finding.where);
  }
  const std::vector<Position> positions = json::locate(text, paths);
  auto next = positions.begin();
  for (LayerReport& report : result.layers) {
    for (Finding& finding : report.findings) finding.position = *next++;
  }
}

}  // namespace babelci
