#pragma once

#include "guard/shell/reading.hpp"

namespace babelci::shell {

/// What a `find` or `fd` command picks and does.
struct Find {
  std::vector<Arg> found;                  ///< One for each starting point.
  std::vector<std::vector<Arg>> commands;  ///< From `-exec` and its kin, with `{}` filled in.
  bool deletes = false;
};

Find read_find(Args arguments);
Find read_fd(Args arguments);

/// The command with `items` in the place of `mark`.
std::vector<Arg> fill_in(Args command, std::string_view mark, Args items);

}  // namespace babelci::shell
