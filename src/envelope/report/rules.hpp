#pragma once

#include <string>

#include "babelci/json.hpp"
#include "core/report/style.hpp"

namespace babelci::report {

std::string envelope_rules_text(const Style& style);
json::Value envelope_rules_json();

}  // namespace babelci::report
