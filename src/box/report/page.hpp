#pragma once

#include <string>
#include <vector>

#include "box/blame/retention.hpp"

namespace babelci::report {

struct BoxPage {
  std::vector<box::KeptRun> runs;  ///< Newest first.
  std::size_t total_runs = 0;      ///< With those that the page has no room for.
  box::CountsByBox counts{};
  std::vector<std::string> unread{};
};

/// One HTML file that loads nothing. Users' text reaches it only as data, which the script puts
/// into text nodes.
std::string box_page(const box::Map& map, const BoxPage& page);

}  // namespace babelci::report
