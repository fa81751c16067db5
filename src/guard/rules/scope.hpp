#pragma once

#include <string>
#include <vector>

#include "guard/shell/reading.hpp"

/// Which steps of a call concern a project that the agent does not stand in.
namespace babelci::guard {

struct Touched {
  std::string path;  ///< Absolute and normal.
  bool whole_tree = false;
};

/// The folder that a step runs in, and the files that it touches.
std::vector<Touched> touched_by(const shell::Step& step);

/// Drops the steps that neither run in the project nor touch a file of it.
shell::Reading steps_in_project(shell::Reading reading, const shell::Surroundings& surroundings);

}  // namespace babelci::guard
