#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/envelope.hpp"
#include "envelope/model/read.hpp"

/// The rules and patterns as tables, which `check` runs and `envelope rules` prints.
namespace babelci::envelope {

/// Breaking a MUST is an error, and breaking a SHOULD is a warning.
enum class Severity : std::uint8_t { must, should };
std::string_view name(Severity severity);

struct Rule {
  /// Where a rule fires, and on what.
  struct Hit {
    std::string path;
    std::string fact;
  };

  std::string_view id;
  Severity severity;
  std::string_view fires_when;
  std::string_view cure;
  std::vector<Hit> (*find)(const Envelope&);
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
