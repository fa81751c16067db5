#pragma once

#include <string>
#include <vector>

#include "box/blame/overview.hpp"

namespace babelci::report {

struct BoxPage {
  box::Overview overview;
  box::CountsByBox counts{};
  std::vector<std::string> unread{};
};

/// What the page's script draws. assets/dom.js gives its types.
json::Value page_data(const box::Map& map, const BoxPage& page);

/// One HTML file that loads nothing. Users' text reaches it only as data, which the script puts
/// into text nodes.
std::string box_page(const box::Map& map, const BoxPage& page);

}  // namespace babelci::report
