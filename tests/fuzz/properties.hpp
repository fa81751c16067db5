#pragma once

#include <span>
#include <string_view>

#include "babelci/json.hpp"
#include "core/report/ci.hpp"

/// What holds for every reader. A property that does not hold throws.
namespace babelci::fuzz {

void require(bool holds, std::string_view property, std::string_view evidence = {});

/// The value of a Result that cannot be an Error.
template <class T>
T required(Result<T> result, std::string_view property) {
  if (!result) require(false, property, describe(result.error()));
  return *std::move(result);
}

/// Valid UTF-8 with no control character but line breaks, and nothing that reorders a line.
void require_printable(std::string_view text);

/// What is written as JSON reads back as the same value.
void require_json(const json::Value& value);

/// Every CI format is printable, and no text becomes a workflow command of its own.
void require_ci_formats(std::span<const report::Section> sections);

/// Whether it is an Error, which must then say something, on one line.
template <class T>
bool refused(const Result<T>& result) {
  if (result) return false;
  require(!result.error().message.empty(), "an error has a message");
  const std::string line = describe(result.error());
  require_printable(line);
  require(line.find('\n') == std::string::npos, "an error is one line", line);
  return true;
}

}  // namespace babelci::fuzz
