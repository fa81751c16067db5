#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

/// Finds where values end by their quotes and brackets alone, and leaves the rest to the parser.
namespace babelci::json {

/// The offset after the string that opens at `at`, or the text's size if it never closes.
std::size_t end_of_string(std::string_view text, std::size_t at);

/// The objects of a text that holds them one after another, or as the items of one list. Whatever
/// is not an object, or follows the first `most`, is one last part.
std::vector<std::string_view> split_documents(std::string_view text, std::size_t most);

}  // namespace babelci::json
