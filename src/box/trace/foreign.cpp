#include "box/trace/foreign.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::trace {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view decompress = "Decompress it into a pipe, and name the trace as -.";
constexpr std::string_view use_file_exporter =
    "Write the spans with the Collector's file exporter.";

struct ForeignFile {
  std::string_view mark;
  bool is_at_start;
  std::string_view name;
  std::string_view cure;
};

constexpr ForeignFile foreign_files[] = {
    {"\x1f\x8b", true, "a file compressed with gzip", decompress},
    {"\x28\xb5\x2f\xfd", true, "a file compressed with zstd", decompress},
    {"PK\x03\x04", true, "a zip archive", "Unpack it, and name the traces inside."},
    {"PAR1", true, "a Parquet table",
     "Convert it with pandas: `read_parquet(FILE).to_json(OUT, orient=\"records\", "
     "date_format=\"iso\")`."},
    {"SQLite format 3\0"sv, true, "an SQLite database",
     "Export its spans as JSON, from the program that wrote it."},
    {"ResourceSpans #0", false, "the text of the Collector's debug exporter", use_file_exporter},
    {"\n  traceId: '", false, "the text of Node's ConsoleSpanExporter",
     "Write each batch with JsonTraceSerializer, from @opentelemetry/otlp-transformer."},
};

struct ForeignRecord {
  std::string_view keys;  ///< Those that it always has, between spaces.
  std::string_view name;
  std::string_view cure;
};

constexpr std::string_view through_zipkin_receiver =
    "Send it to a Collector's zipkin receiver, and write it with the file exporter.";

constexpr ForeignRecord foreign_records[] = {
    {"traceId id localEndpoint", "a Zipkin trace", through_zipkin_receiver},
    {"traceId id binaryAnnotations", "a Zipkin trace", through_zipkin_receiver},
    {"traceId id timestamp tags", "a Zipkin trace", through_zipkin_receiver},
    {"run_type", "a LangSmith run",
     "Set LANGSMITH_OTEL_ENABLED=true, and write the spans to a file."},
    {"span_data", "a trace of the OpenAI Agents SDK",
     "Record it with OpenInference's instrumentation for that SDK, and write the spans to a file."},
    {"info data", "an MLflow trace",
     "Set OTEL_EXPORTER_OTLP_TRACES_ENDPOINT to a Collector, and write it with the file exporter."},
    {"span_id service resource meta", "a Datadog trace",
     "Send it to a Collector's datadog receiver, and write it with the file exporter."},
    {"Segments", "an AWS X-Ray trace",
     "Send the segments to a Collector's awsxray receiver, and write them with the file exporter."},
    {"Traces", "an AWS X-Ray trace",
     "Send the segments to a Collector's awsxray receiver, and write them with the file exporter."},
    {"traceEvents", "a Chrome profile",
     "It has no calls with values. Record the program with OpenTelemetry."},
};

Error refusal_by_name(std::string_view name, std::string_view cure) {
  return {text::format("this is {}, which babelci does not read", name), std::string(cure)};
}

}  // namespace

std::optional<Error> refusal_of_file(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 4096);
  // A trace in JSON may quote such a text, but has a quotation mark before it.
  const std::string_view unquoted =
      text::trim(start).find_first_of("{[") == 0 ? start.substr(0, start.find('"')) : start;
  for (const ForeignFile& file : foreign_files) {
    const bool fits = file.is_at_start ? start.starts_with(file.mark)
                                       : unquoted.find(file.mark) != std::string_view::npos;
    if (fits) return refusal_by_name(file.name, file.cure);
  }
  return std::nullopt;
}

std::optional<Error> refusal_of_record(const json::Value& record) {
  for (const ForeignRecord& format : foreign_records) {
    std::string_view rest = format.keys;
    while (!rest.empty() && !record[rest.substr(0, rest.find(' '))].is_null()) {
      rest.remove_prefix(std::min(rest.find(' '), rest.size() - 1) + 1);
    }
    if (rest.empty()) return refusal_by_name(format.name, format.cure);
  }
  return std::nullopt;
}

Error unknown_format(std::string_view why) {
  return {
      text::format("not a trace: {}", why),
      "Give OTLP as JSON or protobuf, Jaeger's or Langfuse's JSON, or Python's span.to_json()."};
}

}  // namespace babelci::trace
