#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace babelci::fuzz {

/// libFuzzer's own mutation of bytes, which gives their new count.
using MutateBytes = std::size_t (*)(std::uint8_t* data, std::size_t size, std::size_t room);

/// Changes one value of a document or of JSON Lines. Empty when the text is neither.
std::optional<std::string> mutate_json(std::string_view text, unsigned seed, MutateBytes mutate);

}  // namespace babelci::fuzz
