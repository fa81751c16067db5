#pragma once

#include "core/json/events.hpp"

/// The two scanners behind `scan`. Tests and a fuzzer hold the quick one against the reference.
namespace babelci::json {

/// nlohmann's parser, which decides what is valid and words every error.
Status reference_scan(std::string_view text, Handler& handler, std::size_t& cursor);

struct QuickScan {
  bool finished;
  std::size_t events;  ///< How many the handler was given.
};

/// RapidJSON's parser. It gives the reference's events at the reference's cursors, and stops
/// without a reason at the first thing that is invalid or rare. The text must hold no NUL.
QuickScan quick_scan(std::string_view text, Handler& handler, std::size_t& cursor);

}  // namespace babelci::json
