#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "transcript/audit/auditor.hpp"
#include "transcript/model/past_calls.hpp"

/// The lab's sessions: each case spoils one clean session, and names the findings that must follow.
namespace babelci::transcript::lab {

/// The parts of the session that a case may change.
struct Script {
  std::string second_prompt;
  std::string install_command;
  // The summary's lines.
  std::string rule;
  std::string progress;
  std::string about_the_user;
  std::string last_run;
};

struct SessionCase {
  std::string_view name;
  std::string_view title;
  void (*change)(Script& script);
  std::string_view codes;  ///< In the order of their lines.
};

std::span<const SessionCase> session_cases();

/// Null for a name that no case has.
const SessionCase* session_case_named(std::string_view name);

/// The contract that the lab's project has.
inline constexpr std::string_view session_contract =
    R"({"babel_intent": "0.1", "rules": [{"id": "uv", "effect": "block", "command": ["pip", "install"]}]})";

struct SessionResult {
  const SessionCase* lab_case;
  std::string transcript;  ///< As Claude Code would write it.
  Audit audit;

  std::string codes() const;
  bool as_expected() const { return codes() == lab_case->codes; }
};

/// `judge` decides by `session_contract`.
SessionResult run(const SessionCase& lab_case, const CallJudge& judge);

}  // namespace babelci::transcript::lab
