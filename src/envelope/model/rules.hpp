#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/envelope.hpp"
#include "envelope/model/read.hpp"

/// The rules and patterns as tables, which `check` runs and `envelope rules` prints.
namespace babelci::envelope {

struct Rule {
  /// Where a rule fires, and on what.
  struct Hit {
    std::string path;
    std::string fact;
  };

  std::string_view id;
  std::string_view fires_when;
  std::string_view cure;
  std::vector<Hit> (*find)(const Envelope&);

  bool is_error() const { return id.starts_with('M'); }
};

struct PatternRule {
  std::string_view name;
  double confidence;
  std::string_view fires_when;
  std::string_view meaning;
  bool (*applies)(const Envelope&);
};

inline constexpr std::string_view structure_fires_when =
    "a key is missing, or has the wrong type, range or spelling";

std::span<const Rule> rules();
std::span<const PatternRule> patterns();

/// The condition of a rule, `STRUCT` included.
std::string_view fires_when(std::string_view rule);

Report check(const Reading& reading);

}  // namespace babelci::envelope
