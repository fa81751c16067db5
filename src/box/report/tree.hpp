#pragma once

#include <string>
#include <string_view>

#include "box/report/blame.hpp"

namespace babelci::report {

/// A run's calls, drawn for a terminal.
std::string call_tree(const box::Run& run, BlameDetail detail, const Style& style);

/// Printable. The rest of a traceback is for the report page.
std::string first_line(std::string_view message);

}  // namespace babelci::report
