#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/report/ci.hpp"
#include "core/report/style.hpp"
#include "envelope/model/log.hpp"
#include "envelope/model/rules.hpp"

namespace babelci::report {

/// A file's envelopes, each with the report at the same index.
struct CheckedLog {
  std::string file;
  const envelope::Log& log;
  std::vector<envelope::Report> reports{};
};

std::string envelope_check_text(const CheckedLog& checked, const Style& style);
json::Value envelope_check_json(const CheckedLog& checked);
std::vector<Section> envelope_check_sections(const CheckedLog& checked);

/// One line for each error, warning and pattern.
std::string envelope_report_lines(const envelope::Report& report, const Style& style);

json::Object violation_json(const envelope::Violation& violation, envelope::Severity severity,
                            Position position);

/// FAIL, REVIEW or PASS.
std::string_view envelope_verdict(bool fails, bool needs_review);
std::string painted_verdict(std::string_view verdict, const Style& style);

}  // namespace babelci::report
