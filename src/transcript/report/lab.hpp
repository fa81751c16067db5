#pragma once

#include <span>
#include <string>

#include "babelci/json.hpp"
#include "core/report/style.hpp"
#include "transcript/lab/sessions.hpp"

namespace babelci::report {

std::string session_lab_table(std::span<const transcript::lab::SessionResult> results,
                              const Style& style);
/// The case's audit, as `babelci audit` shows it.
std::string session_lab_story(const transcript::lab::SessionResult& result, const Style& style);
json::Value session_lab_json(std::span<const transcript::lab::SessionResult> results);

}  // namespace babelci::report
