#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "envelope/model/read.hpp"

/// Files of envelopes: one object, a list, or JSON Lines.
namespace babelci::envelope {

struct Entry {
  Reading reading{};
  std::string_view text{};  ///< Its part of the file, which must outlive it.
  Position position{};
  bool is_json = true;  ///< When not, the one problem in `reading` says why.
};

struct Log {
  std::vector<Entry> entries{};
  bool is_single = false;  ///< One envelope, with no list round it.
};

/// A line of JSON Lines that cannot be parsed is an entry, so that the others are still read. Any
/// other syntax error is an Error, and so is a file with no envelope.
Result<Log> read_log(std::string_view text);

/// Where in the file each path of an entry is.
std::vector<Position> locate(const Entry& entry, std::span<const std::string> paths);

/// One more than the chain's highest `seq`, or 0. An Error when lines cannot be added to `text`.
Result<std::int64_t> next_seq(std::string_view text, std::string_view chain_id);

}  // namespace babelci::envelope
