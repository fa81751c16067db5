#pragma once

#include <string_view>
#include <vector>

#include "box/trace/span_builder.hpp"

namespace babelci::trace {

/// Whether a file's first bytes are those of OTLP in protobuf, and of no JSON.
bool is_protobuf(std::string_view bytes);

/// Appends the spans of export requests that follow one another: bare, as an exporter sends them,
/// or each behind its length, as the Collector's file exporter and gRPC write them.
Status read_protobuf(std::string_view bytes, const Wanted& wanted, std::vector<Span>& spans);

}  // namespace babelci::trace
