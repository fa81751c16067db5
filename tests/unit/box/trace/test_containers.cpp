#include <protozero/pbf_writer.hpp>

#include "box/trace/file.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "support/catch.hpp"

using namespace babelci;
using namespace std::string_literals;
using test::contains;
using test::must;

namespace {

Result<std::vector<trace::Span>> file_spans(std::string bytes) {
  std::vector<trace::Span> spans;
  TRY(trace::Reader(spans).read_file(std::move(bytes)));
  return spans;
}

std::string file_problem(std::string bytes) {
  const auto spans = file_spans(std::move(bytes));
  return spans ? "" : describe(spans.error()) + " " + spans.error().hint;
}

trace::Span the_span() {
  return {.trace = {0, 0xAB},
          .id = 2,
          .parent = 1,
          .start = 1'700'000'000'000'000'000,
          .end = 1'700'000'000'500'000'000,
          .error = true,
          .role = trace::Role::tool,
          .name = "run",
          .service = "shop",
          .message = "no",
          .callee = "price",
          .callee_key = "tool.name",
          .subjects = {"u7"},
          .in = {R"({"n":1})"}};
}

std::string field(unsigned tag, const std::string& bytes) {
  std::string out;
  protozero::pbf_writer(out).add_bytes(tag, bytes);
  return out;
}

std::string pair_of(unsigned tag, const std::string& key, const std::string& any_value) {
  return field(tag, field(1, key) + field(2, any_value));
}

std::string protobuf_request(const std::string& input = field(6, pair_of(1, "n", "\x18\x01"))) {
  std::string span =
      field(1, std::string(15, '\0') + "\xAB") + field(2, std::string(7, '\0') + "\2") +
      field(4, std::string(7, '\0') + "\1") + field(5, "run") + field(99, "from a later version") +
      pair_of(9, "tool.name", field(1, "price")) + pair_of(9, "user.id", field(1, "u7")) +
      pair_of(9, "input.value", input) +
      field(11, field(2, "exception") + pair_of(3, "exception.message", field(1, "no"))) +
      field(15, "\x18\x02");
  protozero::pbf_writer times(span);
  times.add_sfixed64(7, the_span().start);
  times.add_sfixed64(8, the_span().end);
  return field(1,
               field(2, field(2, span)) + field(1, pair_of(1, "service.name", field(1, "shop"))));
}

std::string behind_its_length(const std::string& request) {
  return "\0\0"s + static_cast<char>(request.size() >> 8U) + static_cast<char>(request.size()) +
         request;
}

}  // namespace

TEST_CASE("every container gives the same span", "[box/trace]") {
  const std::string python = R"({"name": "run", "context": {"trace_id": "0xab", "span_id": "0x02"},
      "kind": "SpanKind.INTERNAL", "parent_id": "0x01", "start_time": "2023-11-14T22:13:20.000000Z",
      "end_time": "2023-11-14T22:13:20.500000Z", "status": {"status_code": "ERROR", "description": "no"},
      "attributes": {"tool.name": "price", "user.id": "u7", "input.value": "{\"n\":1}"}, "events": [],
      "resource": {"attributes": {"service.name": "shop"}}})";
  const std::string files[] = {
      python,
      "[" + python + "]",
      R"({"session": "s", "spans": [)" + python + "]}",
      R"({"trace_id": "00000000-0000-0000-0000-0000000000ab", "span_id": "2", "parent_span_id": "1", "name": "run",
          "start_time": 1700000000000, "end_time": 1700000000.5, "status_code": "ERROR", "status_message": "no",
          "service_name": "shop", "attributes": {"tool": {"name": "price"}, "input": {"value": {"n": 1}}}, "attributes.user.id": "u7"})",
      R"({"context": {"traceId": "ab", "spanId": "2"}, "parentId": "1", "name": "run", "service_name": "shop",
          "startTime": "2023-11-14T22:13:20Z", "endTime": "2023-11-14T22:13:20.5Z", "statusCode": "ERROR", "statusMessage": "no",
          "attributes": "{\"tool.name\": \"price\", \"user\": {\"id\": \"u7\"}, \"input.value\": {\"n\": 1}}"})",
      R"({"data": [{"traceID": "ab", "spans": [{"traceID": "ab", "spanID": "2", "operationName": "run", "processID": "p1",
          "references": [{"refType": "FOLLOWS_FROM", "traceID": "ab", "spanID": "9"}, {"refType": "CHILD_OF", "traceID": "ab", "spanID": "1"}],
          "startTime": 1700000000000000, "duration": 500000,
          "tags": [{"key": "error", "type": "bool", "value": true}, {"key": "tool.name", "value": "price"}, {"key": "input.value", "value": "{\"n\":1}"}],
          "logs": [{"fields": [{"key": "event", "value": "error"}, {"key": "message", "value": "no"}]}]}],
          "processes": {"p1": {"serviceName": "shop", "tags": [{"key": "enduser.id", "value": "u7"}]}}}], "errors": null})",
      R"({"data": [{"id": "2", "traceId": "ab", "parentObservationId": "1", "type": "TOOL", "name": "run", "userId": "u7",
          "startTime": "2023-11-14T22:13:20Z", "endTime": "2023-11-14T22:13:20.5Z", "level": "ERROR", "statusMessage": "no", "input": {"n": 1},
          "metadata": "{\"attributes\": {\"tool.name\": \"price\"}, \"resourceAttributes\": {\"service.name\": \"shop\"}}"}], "meta": {}})",
      protobuf_request(),
      behind_its_length(protobuf_request()),
      '\0' + behind_its_length(protobuf_request())};
  for (const std::string& file : files) {
    INFO(text::printable(file));
    CHECK(must(file_spans(file)) == std::vector{the_span()});
  }
  for (const std::string& file :
       {python + "\n", protobuf_request(), behind_its_length(protobuf_request())}) {
    CHECK(must(file_spans(file + file)).size() == 2);
  }
}

TEST_CASE("no spelling of a span's failure is read as a success", "[box/trace]") {
  const auto span_with = [](std::string_view members) {
    return text::format(R"({{"trace_id": "1", "span_id": "2", {}}})", members);
  };
  for (const char* const members :
       {R"("status": {"statusCode": "ERROR"})", R"("error": true)", R"("error": "no")",
        R"("error": {"message": "no"})",
        R"("status": "ERROR", "result": null, "attributes": {"batches": 2})"}) {
    INFO(members);
    CHECK(must(file_spans(span_with(members))).at(0).error);
  }
  for (const char* const members :
       {R"("status": "")", R"("status": {})", R"("status": {"code": null, "message": "fine"})",
        R"("error": false)", R"("error": "")", R"("status": "OK", "error": "handled")"}) {
    INFO(members);
    CHECK_FALSE(must(file_spans(span_with(members))).at(0).error);
  }
  CHECK(contains(file_problem(span_with(R"("status": {"failed": true})")), "is not known"));
  const std::string listed = span_with(R"("name": "a")") + "," + span_with(R"("error": true)");
  CHECK(must(file_spans(R"({"trace": [)" + listed + "]}")).at(1).error);
}

TEST_CASE("a Langfuse trace is the root of its observations, and gives them its user",
          "[box/trace]") {
  const std::vector<trace::Span> spans = must(file_spans(R"({
      "trace": {"id": "chat-17", "name": "chat", "userId": "u7", "input": "\"Hi\"", "observations": [
          {"id": "a", "parentObservationId": null}, {"id": "b", "parentObservationId": null}]},
      "observations": [{"id": "a", "traceId": "chat-17", "parentObservationId": null, "output": "Hello"}]})"));
  REQUIRE(spans.size() == 3);
  CHECK(spans[0].out.text == "Hello");
  CHECK(spans[1].parent == spans[2].id);
  CHECK(spans[1].subjects == std::vector<std::string>{"u7"});
  CHECK(spans[2].in.text == "\"Hi\"");
}

TEST_CASE("a protobuf that is cut off or hostile is refused", "[box/trace]") {
  for (const std::string& file : {protobuf_request(), behind_its_length(protobuf_request())}) {
    for (std::size_t size = 8; size < file.size(); ++size) {
      REQUIRE(contains(file_problem(file.substr(0, size)),
                       "OTLP protobuf that starts at byte 0: it is cut off"));
    }
  }
  std::string nested = field(1, "x");
  for (int depth = 0; depth < 200; ++depth) nested = field(5, field(1, nested));
  CHECK(contains(file_problem(protobuf_request(nested)), "nests deeper than the limit"));
  CHECK(contains(file_problem(protobuf_request() + "\x0A\xFF\xFF\xFF\xFF\x0F"), "cut off"));
  CHECK(contains(file_problem(protobuf_request() + "\x0F"), "damaged"));
  CHECK(contains(file_problem(field(1, field(2, field(2, field(1, "short"))))), "not 16 bytes"));
  CHECK(must(file_spans(protobuf_request(field(1, "caf\xC3")))).at(0).in.text == "caf\uFFFD");
}

TEST_CASE("another format is refused by its name, with a way to convert it", "[box/trace]") {
  const std::pair<std::string, std::string_view> cases[] = {
      {R"([[{"traceId": "1", "id": "2", "localEndpoint": {}}]])",
       "Zipkin trace, which babelci does not read Send it"},
      {R"({"id": "1", "trace_id": "1", "run_type": "chain"})", "LangSmith"},
      {R"({"data": [{"object": "trace.span", "span_data": {}}]})", "OpenAI Agents SDK"},
      {R"({"info": {}, "data": {"spans": []}})", "MLflow"},
      {"PAR1\x15", "Parquet"},
      {"{\n  resource: {},\n  traceId: 'ab',\n}", "ConsoleSpanExporter"},
      {"[{\"trace_id\": \"1\", \"span_id\": \"1\"},\n {\"name\": \"b\"}]", "2:2: not a trace"},
      {R"({"trace_id": "1", "span_id": "1", "status": "fine"})", "is not known"},
      {R"({"trace_id": "1", "span_id": "1", "start_time": "noon"})", "is not a time"}};
  for (const auto& [file, wanted] : cases) {
    INFO(file << " gave " << file_problem(file));
    CHECK(contains(file_problem(file), wanted));
  }
}

TEST_CASE("each convention gives its values", "[box/trace]") {
  struct Case {
    std::string_view members;
    std::string_view in;
    std::string_view out;
  };
  const Case cases[] = {
      {R"("attributes": {"gen_ai.input.messages": "[1]", "gen_ai.output.messages": [2]})", "[1]",
       "[2]"},
      {R"("attributes": {"gen_ai.prompt.10.role": "b", "gen_ai.prompt.2.role": "a", "gen_ai.prompt.name": "no",
                         "gen_ai.completion.0.tool_calls.0.name": "f"})",
       R"([{"role":"a"},{"role":"b"}])", R"([{"tool_calls":[{"name":"f"}]}])"},
      {R"("attributes": {"ai.toolCall.args": "1", "ai.toolCall.result": "2"})", "1", "2"},
      {R"("attributes": {"ai.prompt": "1", "ai.response.text": "", "ai.response.toolCalls": "[2]"})",
       "1", "[2]"},
      {R"("attributes": {"traceloop.entity.input": "1", "traceloop.entity.output": "2"})", "1",
       "2"},
      {R"("attributes": {"gcp.vertex.agent.llm_request": "{}", "gcp.vertex.agent.tool_response": "2"})",
       "", "2"},
      {R"("attributes": {"input.value": "__REDACTED__", "output.value": "2"})", "", "2"},
      {R"("events": [{"name": "data.input", "attributes": {"input": "1"}}, {"name": "any", "attributes": {"gen_ai.completion": "2"}}])",
       "1", "2"},
      {R"("events": [{"name": "gen_ai.user.message", "attributes": {"content": "1"}}])",
       R"([{"content":"1","role":"user"}])", ""},
      {R"("attributes": {"gen_ai.tool.name": "f"}, "events": [{"name": "gen_ai.tool.message", "attributes": {"content": "1"}},
          {"name": "gen_ai.choice", "attributes": {"message": "2"}}])",
       "1", "2"}};
  for (const Case& each : cases) {
    INFO(each.members);
    const trace::Span span =
        must(file_spans(text::format(R"({{"trace_id": "1", "span_id": "1", {}}})", each.members)))
            .at(0);
    CHECK(span.in.text.value_or("") == each.in);
    CHECK(span.out.text.value_or("") == each.out);
  }
}
