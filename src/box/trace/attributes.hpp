#pragma once

#include <string_view>

#include "babelci/json.hpp"
#include "box/trace/span.hpp"

namespace babelci::trace {

/// Whether boxes have a use for the attribute with this key.
bool is_wanted(std::string_view key);

/// Fills a span from its attributes, in any order. Where several conventions record one thing,
/// the preferred one wins.
class AttributeSink {
 public:
  void take(std::string_view key, const json::Value& any_value, Span& span);

 private:
  static constexpr int unset = 100;
  int in_rank_ = unset;
  int out_rank_ = unset;
};

/// The JSON value that an OTLP AnyValue stands for.
json::Value plain_value(const json::Value& any_value);

}  // namespace babelci::trace
