#pragma once

#include <string>
#include <unordered_map>

#include "handoff/history/repository.hpp"

/// Records of retirement only accumulate, so a count tells a new one from those of an item's
/// earlier lives.
namespace babelci::history {

/// By subject.
using Counts = std::unordered_map<std::string, std::size_t>;

Counts count_retirements(const Expectation& expectation);

/// Reads each commit's expectation once, however many items ask.
class RetirementCounts {
 public:
  explicit RetirementCounts(Repository& repository) : repository_(repository) {}

  Result<std::size_t> at(const std::string& commit, const std::string& subject);

 private:
  Repository& repository_;
  std::unordered_map<std::string, Counts> by_commit_;
};

}  // namespace babelci::history
