#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/result.hpp"

/// The formats that CI systems read. Every checking command maps its result to these types, and
/// the writers do all the escaping.
namespace babelci::report {

enum class Level { note, warning, error };

struct Annotation {
  Level level;
  std::string rule;        ///< A stable code or rule id.
  std::string rule_title;  ///< What the rule means, the same wherever it fires.
  std::string message;
  std::string file{};
  Position position{};
  std::string rule_help{};  ///< What to do about it, the same wherever it fires.
};

/// One thing that was checked, such as a layer. A test case in JUnit.
struct Check {
  std::string name;
  std::string status;  ///< In the command's own words.
  bool skipped = false;
  std::vector<Annotation> annotations{};
};

/// One verdict, such as a file's. A test suite in JUnit.
struct Section {
  std::string title;
  std::string verdict;
  std::vector<Check> checks{};
};

/// Workflow commands, which GitHub shows beside the line.
std::string github(std::span<const Section> sections);
std::string markdown(std::span<const Section> sections);
/// SARIF 2.1.0.
std::string sarif(std::span<const Section> sections);
/// Errors are failures, and so are warnings when `failing` is Level::warning.
std::string junit(std::span<const Section> sections, Level failing);

}  // namespace babelci::report
