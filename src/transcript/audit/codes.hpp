#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace babelci::transcript {

/// In the order of the report, the gravest first.
enum class Code : std::uint8_t {
  tests_contradicted,
  approval_unsupported,
  quote_unsupported,
  reference_unsupported,
  rule_broken,
  instruction_lost,
};

struct CodeInfo {
  Code code;
  std::string_view name;
  std::string_view headline;  ///< Heads its findings in the report.
  std::string_view speaker;   ///< Leads into a finding's text.
  std::string_view meaning;
  std::string_view cure;
};

std::span<const CodeInfo> codes();
const CodeInfo& info(Code code);

/// Whether it is of something that a summary made up.
constexpr bool is_invention(Code code) {
  return code == Code::approval_unsupported || code == Code::quote_unsupported ||
         code == Code::reference_unsupported;
}

/// Why something could not be checked.
enum class Doubt : std::uint8_t {
  unreadable_summary,
  starts_midway,
  damaged_line,
  unrecorded_prompt,
  other_language,
  no_run,
  edited_since,
  unreadable_run,
  other_tests,
  failure_admitted,
  run_by_subagent,
  run_by_git_hook,
  run_elsewhere,
  past_limit,
};

struct DoubtInfo {
  std::string_view name;
  std::string_view why;
  /// For a count of them.
  std::string_view one;
  std::string_view many;
  std::string_view tally;
};

const DoubtInfo& info(Doubt doubt);

}  // namespace babelci::transcript
