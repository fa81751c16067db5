#pragma once

#include <optional>
#include <string>

#include "core/command/output.hpp"
#include "transcript/store/sessions.hpp"

namespace babelci::app {

inline constexpr Parameter audit_parameters[] = {
    {"FILE",
     "Transcripts, or folders of them; by default this project's sessions",
     {},
     Parameter::Count::any},
    {"--all", "Audit the sessions of every project"},
    {"--summary", "Check this summary as a compaction after the last message", "FILE"},
    {"--intent", "Try this rulebook against the past calls, in place of the project's", "FILE"},
    {"-v,--verbose", "Show every finding, and the place of all that was not checked"},
    strict_flag,
    json_flag,
    format_option,
    report_option,
};

/// `babelci audit`. The front end brings the judge, which is empty without a contract.
Result<Exit> audit_sessions(const Arguments& arguments, os::Console& console,
                            const transcript::CallJudge& judge);

/// The newest session in a file, a database or a folder, or this project's for `latest`.
Result<transcript::Session> newest_session(const std::string& name);

/// `babelci brief --session`. `name` is a file, or `latest`.
Result<Exit> brief_session(const std::string& name, std::optional<std::size_t> budget,
                           const Arguments& arguments, os::Console& console);

}  // namespace babelci::app
