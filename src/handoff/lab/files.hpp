#pragma once

#include <span>
#include <string>
#include <vector>

#include "babelci/lab.hpp"

/// What `babelci lab` shows and writes beside the results.
namespace babelci::lab {

/// What integrity costs in the clean handoff, as 8 times the canonical length.
struct Overhead {
  std::size_t content_bits;
  std::size_t integrity_bits;
};
Overhead overhead();

struct File {
  std::string name;
  json::Value content;
};

/// The documents of these cases, with the clean handoff and the expectation.
std::vector<File> files(std::span<const CaseResult> outcomes);

}  // namespace babelci::lab
