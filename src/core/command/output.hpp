#pragma once

#include <functional>
#include <string>
#include <vector>

#include "babelci/json.hpp"
#include "core/command/command.hpp"
#include "core/report/ci.hpp"

namespace babelci::app {

inline constexpr Parameter format_option{.name = "--format",
                                         .help = "How to print the result",
                                         .value = "FORMAT",
                                         .choices = "text|json|github|markdown|sarif|junit"};

inline constexpr Parameter report_option{
    "--report", "Also write the result to a file, such as sarif=babelci.sarif", "FORMAT=FILE",
    Parameter::Count::any};

/// The ways to show one result. Only those that are asked for are called.
struct Views {
  std::function<std::string(const report::Style&)> text;
  std::function<json::Value()> json;
  std::function<std::vector<report::Section>()> sections{};
};

/// Prints the view that `--json` or `--format` chooses, and writes each `--report`. A command
/// declares whichever of those it offers; `sections` is needed with the last two.
Status show(const Views& views, const Arguments& arguments, os::Console& console);

/// The format chosen for standard output.
std::string chosen_format(const Arguments& arguments);

}  // namespace babelci::app
