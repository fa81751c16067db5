#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "box/trace/span.hpp"

/// How a drafted map names its boxes, and picks out their spans.
namespace babelci::box {

/// The spans that one drafted box takes.
struct Selector {
  std::string glob;
  std::string name;  ///< What its id is made from.
  /// Set where the glob cannot tell two agents apart. Its value is `name`.
  std::string_view attribute{};
};

Selector selector_for(const trace::Span& span);

/// The name as a glob, with a star for each word that differs from run to run.
std::string generalise(std::string_view name);

/// Whether the name is that of one turn of an agent's loop, such as `step 2`.
bool is_turn(std::string_view name);

/// Hands out ids that read well and are never the same.
class IdMaker {
 public:
  std::string from(std::string_view name);

 private:
  std::set<std::string> taken_;
  std::map<std::string, std::size_t> repeats_;
};

}  // namespace babelci::box
