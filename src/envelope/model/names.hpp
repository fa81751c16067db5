#pragma once

#include <string_view>

#include "handoff/model/claim.hpp"

/// The wire spellings, in the order of each enum.
namespace babelci::envelope {

inline constexpr std::string_view intent_names[] = {"INFORM",    "REQUEST_ACTION", "ESCALATE",
                                                    "FLAG_RISK", "SPECULATE",      "PERSUADE",
                                                    "DELEGATE",  "SYNTHESIZE"};
using babelci::basis_names;
inline constexpr std::string_view register_names[] = {"BOARD_FACING",      "ENGINEERING",
                                                      "CUSTOMER_EXTERNAL", "REGULATORY",
                                                      "INTERNAL_MEMO",     "AGENT_INTERNAL"};
inline constexpr std::string_view authority_names[] = {"REGULATORY", "EXECUTIVE", "POLICY",
                                                       "CONTEXTUAL"};
inline constexpr std::string_view direction_names[] = {"IMPROVING", "DEGRADING", "STABLE",
                                                       "INFLECTING"};

}  // namespace babelci::envelope
