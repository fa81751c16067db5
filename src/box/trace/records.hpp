#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"
#include "box/trace/otlp_json.hpp"
#include "box/trace/span_builder.hpp"

/// The JSON containers other than OTLP. Each is lists of records, in wrappers of little interest,
/// so they are read one record at a time.
namespace babelci::trace {

/// What one document has given so far.
struct Batch {
  const Wanted& wanted;
  std::vector<Span>& spans;
  std::size_t first_of_document;
  /// The first span that came from inside the record at hand.
  std::size_t first_inside = 0;
  /// Langfuse's traces, which are not spans but hold values and the user.
  std::vector<Span> whole_traces{};
};

/// A record comes without its lists of further records, which have been read by then.
struct RecordFormat {
  bool (*fits)(const json::Value& record);
  Status (*read)(const json::Value& record, Batch& batch);
};

extern const RecordFormat jaeger_span;
extern const RecordFormat jaeger_trace;
extern const RecordFormat langfuse_observation;
extern const RecordFormat langfuse_trace;
extern const RecordFormat flat_span;

/// Gives each of Langfuse's traces a root, and each observation its trace's user.
Status join_langfuse_traces(Batch& batch);

/// Appends the spans of one document. After a problem, `spans` is as it was.
std::optional<DocumentProblem> read_records(std::string_view text, const Wanted& wanted,
                                            std::vector<Span>& spans);

}  // namespace babelci::trace
