#pragma once

#include "core/command/command.hpp"

namespace babelci::app {

extern const Command init_command;
extern const Command add_must_command;
extern const Command add_should_command;
extern const Command add_decision_command;
extern const Command add_question_command;
extern const Command add_fact_command;
extern const Command add_file_command;
extern const Command resolve_command;
extern const Command drop_command;
extern const Command restore_command;
extern const Command next_command;
extern const Command brief_command;
extern const Command pin_command;
extern const Command retire_command;
extern const Command import_command;
extern const Command merge_command;

inline constexpr Parameter id_option{"--id", "Its id; by default one derived from the text", "ID"};

/// The files of `.babel/` that `merge` settles.
inline constexpr std::string_view merged_files[] = {"handoff.json", "expect.json", "receipt.json",
                                                    "intent.json"};

}  // namespace babelci::app
