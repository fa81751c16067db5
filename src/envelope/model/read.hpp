#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "babelci/envelope.hpp"

namespace babelci::envelope {

/// An envelope, and the first wrong shape in each of its parts. With any of those, only the chain
/// id (empty when unreadable) and `seq` can be relied on.
struct Reading {
  Envelope envelope{};
  std::vector<Error> problems{};
  std::optional<std::int64_t> seq{};
};

Reading read_leniently(const json::Value& value);

/// A wrong shape as a `STRUCT` error.
Violation structure_violation(const Error& problem);

}  // namespace babelci::envelope
