#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "box/blame/map.hpp"
#include "box/trace/span_builder.hpp"

namespace babelci::box {

/// By this attribute babelci's own recorders name a box that a span's name cannot pick out.
inline constexpr std::string_view box_attribute = "babel.box";

/// The attributes that the map's boxes match on or take their values from.
trace::Wanted attributes_wanted(const Map& map);

/// Finds a span's box: the first whose attributes fit, or else the one with that very name, or else
/// the first glob that fits. A tool's name counts as its span's name.
class Matcher {
 public:
  explicit Matcher(const Map& map);
  const Box* box_of(const trace::Span& span);
  const Box* box_of(const std::string& span_name);
  /// A name for the spans that babelci itself records for this box.
  Result<std::string> span_name(const Box& box);

 private:
  const Box* by_attributes(const trace::Span& span) const;

  std::vector<const Box*> with_attributes_;
  std::vector<const Box*> globbed_;
  std::unordered_map<std::string_view, const Box*> exact_;
  std::unordered_map<std::string, const Box*> known_;
};

}  // namespace babelci::box
