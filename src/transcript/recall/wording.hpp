#pragma once

#include <span>
#include <string>
#include <vector>

#include "transcript/audit/auditor.hpp"

/// What the hooks tell the agent. All of it is printable, with secrets masked.
namespace babelci::transcript {

/// The room that the user's words may take, in bytes.
inline constexpr std::size_t room_for_words = 2'500;

/// Those that fit the room: the firmest first, and the newest of those. They keep their order.
std::vector<const Instruction*> fitting(std::span<const Instruction> instructions,
                                        std::size_t room);

/// "" when there are none, or no room.
std::string words_to_give_back(std::span<const Instruction> lost, std::size_t room);

/// What a summary states without support, likewise.
std::string warning_about(std::span<const Finding> findings, std::size_t room);

}  // namespace babelci::transcript
