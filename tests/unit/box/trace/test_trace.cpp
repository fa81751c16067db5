#include "box/trace/file.hpp"
#include "core/text/text.hpp"
#include "support/catch.hpp"

using namespace babelci;
using test::contains;
using test::must;

namespace {

constexpr std::string_view ids =
    R"("traceId": "0102030405060708090A0b0c0d0e0f10", "spanId": "00000000000000ff")";

std::string document(std::string_view members) {
  return text::format(R"({{"resourceSpans": [{{"scopeSpans": [{{"spans": [{{{}}}]}}]}}]}})",
                      members);
}

std::string with_ids(std::string_view members = R"("name": "a")") {
  return document(text::format("{}, {}", ids, members));
}

std::vector<trace::Span> spans_in(std::string_view text) {
  std::vector<trace::Span> spans;
  must(trace::Reader(spans).read_file(std::string(text)));
  return spans;
}

std::string problem_in(std::string_view text) {
  std::vector<trace::Span> spans;
  const Status read = trace::Reader(spans).read_file(std::string(text));
  return read ? "" : describe(read.error());
}

std::optional<std::string> input_of(std::string_view attributes) {
  return spans_in(with_ids(text::format(R"("attributes": [{}])", attributes))).at(0).in.text;
}

}  // namespace

TEST_CASE("every dialect gives the same span", "[box/trace]") {
  const trace::Span wanted{.trace = {0x0102030405060708, 0x090a0b0c0d0e0f10},
                           .id = 0xff,
                           .parent = 1,
                           .start = 1'700'000'000'000'000'000,
                           .end = 1'700'000'000'000'000'001,
                           .error = true,
                           .role = trace::Role::client,
                           .name = "a",
                           .service = "shop",
                           .message = "no"};
  const std::string resource =
      R"("resource": {"attributes": [{"key": "service.name", "value": {"stringValue": "shop"}}]})";
  const std::string current = R"({"traceId": "0102030405060708090a0b0c0d0e0f10", "name": "a",
      "spanId": "00000000000000FF", "parentSpanId": "0000000000000001", "kind": 3,
      "startTimeUnixNano": "1700000000000000000", "endTimeUnixNano": "1700000000000000001",
      "links": [{"spanId": "0000000000000009", "name": "b"}], "status": {"code": 2.0, "message": "no"}})";
  const std::string protobuf = R"({"trace_id": "AQIDBAUGBwgJCgsMDQ4PEA==", "name": "a",
      "span_id": "AAAAAAAAAP8=", "parent_span_id": "AAAAAAAAAAE=", "kind": "SPAN_KIND_CLIENT",
      "start_time_unix_nano": 1.7e18, "end_time_unix_nano": 1700000000000000001, "attributes": null,
      "events": [{"name": "exception", "attributes": [
        {"key": "exception.message", "value": {"stringValue": "no"}},
        {"key": "babel.in", "value": {"stringValue": "an event's, not the span's"}}]}],
      "status": {"code": "STATUS_CODE_ERROR", "message": ""}})";
  const std::string layouts[] = {
      R"({"resourceSpans": [{)" + resource + R"(, "scopeSpans": [{"spans": [@]}]}]})",
      R"([{"resourceSpans": [{"scopeSpans": [{"spans": [@]}], )" + resource + "}]}, {}]",
      R"({"batches": [{)" + resource + R"(, "instrumentationLibrarySpans": [{"spans": [@]}]}]})",
      R"({"trace": {"resource_spans": [{)" + resource +
          R"(, "scope_spans": [{"spans": [@]}]}]}, "metrics": {}})"};
  for (const std::string& layout : layouts) {
    for (const std::string& span : {current, protobuf}) {
      const std::string text = std::string(layout).replace(layout.find('@'), 1, span);
      INFO(text);
      CHECK(spans_in(text) == std::vector{wanted});
    }
  }
}

TEST_CASE("values come from the preferred attribute, in any form", "[box/trace]") {
  const std::string own = R"({"key": "babel.in", "value": {"stringValue": "own"}})";
  const std::string tool =
      R"({"value": {"stringValue": "tool"}, "key": "gen_ai.tool.call.arguments"})";
  const std::string other = R"({"key": "input.value", "value": {"stringValue": "other"}})";
  CHECK(input_of(own + "," + tool + "," + other) == "own");
  CHECK(input_of(other + "," + tool + "," + own) == "own");
  CHECK(input_of(tool + "," + other) == "tool");
  CHECK(input_of(other) == "other");
  CHECK(input_of(R"({"key": "note", "value": {"stringValue": "x"}}, {"key": "babel.in"})") ==
        std::nullopt);
  CHECK(input_of(R"({"key": "babel.in", "value": {"kvlistValue": {"values": [
      {"key": "n", "value": {"intValue": "9007199254740993"}}, {"key": "s", "value": {"stringValue": "1"}},
      {"key": "a", "value": {"arrayValue": {"values": [{"boolValue": false}, {"doubleValue": 0.5}, {}]}}},
      {"key": "e", "value": {"arrayValue": {}}}]}}})") ==
        R"({"n":9007199254740993,"s":"1","a":[false,0.5,null],"e":[]})");
}

TEST_CASE("a file may hold many documents, on a line each or indented", "[box/trace]") {
  const std::string indented = json::pretty(test::parsed(with_ids()));
  CHECK(spans_in(with_ids() + "\r\n\r\n" + with_ids() + "\n{\"resourceLogs\": []}\n").size() == 2);
  CHECK(spans_in(indented + indented + with_ids()).size() == 3);
}

TEST_CASE("a last line that is cut anywhere is left out whole, and reported", "[box/trace]") {
  const std::string line = with_ids(R"("name": "é")");
  for (std::size_t size = 1; size < line.size(); ++size) {
    std::vector<trace::Span> spans;
    trace::Reader reader(spans);
    must(reader.read(with_ids() + "\n\n" + line.substr(0, size)));
    REQUIRE(spans.size() == 1);
    REQUIRE(reader.cut_off_line() == 3);
  }
}

TEST_CASE("a value that JSON cannot spell does not cost the trace", "[box/trace]") {
  const auto in_otlp = [](std::string_view value) {
    return with_ids(text::format(
        R"("attributes": [{{"key": "babel.out", "value": {{"doubleValue": {}}}}}])", value));
  };
  const auto in_list = [](std::string_view value) {
    return text::format(R"([{{"trace_id": "01", "span_id": "02", "name": "a",
                              "attributes": {{"babel.out": {}}}}}])",
                        value);
  };
  for (const std::string name : {"NaN", "Infinity", "-Infinity"}) {
    for (const std::string& text : {in_otlp(name), in_otlp('"' + name + '"'), in_list(name)}) {
      INFO(text);
      const std::vector<trace::Span> spans = spans_in(with_ids() + "\n" + text + "\n");
      REQUIRE(spans.size() == 2);
      CHECK(spans[1].out.text == name);
    }
  }
  CHECK(spans_in(in_list(R"("cut \ud83d")")).at(0).out.text == "cut \uFFFD");
}

TEST_CASE("what is not a trace is refused, with its line", "[box/trace]") {
  const std::string good = with_ids() + "\n";
  const std::pair<std::string, std::string_view> cases[] = {
      {R"({"colour": []})", "starts with the key \"colour\""},
      {"42", "not a trace"},
      {"\x1f\x8b\x08", "compressed"},
      {good.substr(0, 40), "cut short"},
      {good + good.substr(0, 70) + "\n" + good, "2:"},
      {good + document(R"("spanId": "01")"), "2:"},
      {good + with_ids(R"("kind": NaN, "name": None)"), "line 2: None is Python"},
      {with_ids(R"("endTimeUnixNano": NaN)"), "nanoseconds"},
      {document(R"("traceId": "01")"), "no \"spanId\""},
      {document(R"("traceId": "xyz")"), "\"traceId\" must be 32 hex digits"},
      {with_ids(R"("status": "error")"), "\"status\" must be an object"},
      {with_ids(R"("status": {"code": "FAILED"})"), "\"code\" must be 0, 1 or 2"},
      {with_ids(R"("attributes": {"babel.in": 1})"), "\"attributes\" must be a list"},
      {with_ids(R"("attributes": [1])"), "each item of \"attributes\" must be an object"},
      {with_ids(R"("endTimeUnixNano": "noon")"), "nanoseconds"}};
  for (const auto& [text, wanted] : cases) {
    INFO(text << " gave " << problem_in(text));
    CHECK(contains(problem_in(text), wanted));
  }
}

TEST_CASE("what is written reads back", "[box/trace]") {
  const trace::Span span{.trace = {1, 2},
                         .id = 3,
                         .parent = 4,
                         .start = 5,
                         .end = 6,
                         .error = true,
                         .name = "a\nb",
                         .service = "s",
                         .message = "m",
                         .subjects = {"u"},
                         .in = {"[1]", "held", trace::Form::own},
                         .out = {"\"x\"", {}, trace::Form::own}};
  CHECK(spans_in(trace::write_line(span)) == std::vector{span});

  const auto context = trace::read_traceparent(trace::traceparent({span.trace, span.id}));
  REQUIRE(context);
  CHECK((context->trace == span.trace && context->span == span.id));
  CHECK_FALSE(trace::read_traceparent("00-" + std::string(32, '0') + "-0000000000000001-01"));
  CHECK_FALSE(trace::read_traceparent("00-1-2-01"));
}
