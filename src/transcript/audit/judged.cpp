#include "transcript/audit/judged.hpp"

#include "core/text/text.hpp"

namespace babelci::transcript {
namespace {

std::string shown_call(const PastCall& call) {
  if (call.tool == "Bash" || call.tool == "PowerShell")
    return std::string(call.input["command"].text());
  for (const char* const key : {"file_path", "filePath", "notebook_path", "path"}) {
    if (call.input[key].string() != nullptr)
      return text::format("{} {}", call.tool, call.input[key].text());
  }
  return call.tool;
}

}  // namespace

JudgedAuditor::JudgedAuditor(const CallJudge& judge)
    : judge_(judge), pairer_([this](const PastCall& call) {
        if (std::optional<Ruling> ruling = judge_(call))
          auditor_.add_ruling(call.line, shown_call(call), *std::move(ruling));
      }) {}

}  // namespace babelci::transcript
