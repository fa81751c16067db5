#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "box/blame/credentials.hpp"
#include "box/blame/map.hpp"

/// Whether a change keeps to the map.
namespace babelci::box {

/// What the rules ask about a file's content.
struct Content {
  bool empty = false;
  std::size_t lines = 0;                  ///< 0 for a binary file.
  std::vector<Credential> credentials{};  ///< Those that `before` lacks.
};

Content examine(std::string_view bytes, std::string_view before = {});

struct ChangedFile {
  enum class Change : std::uint8_t { added, modified, removed };

  std::string path;  ///< From the project's root.
  Change change;
  Content content{};
};

struct ShapeRule {
  std::string_view id;
  std::string_view title;
};

struct ShapeProblem {
  const ShapeRule* rule;
  std::string message;
  std::string file{};  ///< Empty for the map.
  std::size_t line = 0;
  std::string where{};  ///< A path in the map.
};

struct ShapeResult {
  std::vector<ShapeProblem> problems;
  std::vector<const Box*> boxes;           ///< Those touched, and those named.
  std::vector<const Scenario*> scenarios;  ///< Those that use one of the boxes, or a caller.
};

/// `before` is the map as it was ahead of the change, so that a change cannot excuse itself by
/// editing it. With boxes in `only`, the change must stay inside them. The scenarios of `callers`
/// are concerned too.
ShapeResult check_shape(const Map& map, const Map& before, const std::vector<ChangedFile>& files,
                        const std::vector<const Box*>& only, const std::set<std::string>& callers);

}  // namespace babelci::box
