#include <algorithm>

#include "box/report/blame.hpp"
#include "core/text/text.hpp"
#include "unit/box/blame/calls.hpp"

using namespace babelci;
using test::as_tool;
using test::blamed;
using test::call;
using test::contains;
using test::failing_with;
using Spans = std::vector<trace::Span>;

namespace {

std::string verdict(const box::Run& run) {
  const box::Call* const at = run.blamed_call();
  return std::string(name_of(run.outcome)) +
         (at != nullptr ? text::format(" {} {}", at->span.box, at->span.id) : "");
}

std::string as_text(const box::Run& run, report::BlameDetail detail) {
  return report::blame_text({test::small_map(), {run}, {}}, detail, {});
}

trace::Span overlapping(trace::Span span) {
  span.end += 5'000'000'000;
  return span;
}

}  // namespace

TEST_CASE("one call is blamed, whatever order the spans come in", "[box/blame]") {
  struct Case {
    std::string_view name;
    Spans spans;
    std::string_view wanted;
  };
  const trace::Span top = call(1, 0, "top");
  const trace::Span failed_top = call(1, 0, "top", "", "!");
  const Case cases[] = {
      {"nothing broke", {top, call(2, 1, "mid", "a", "1")}, "held"},
      {"the deepest",
       {failed_top, call(2, 1, "mid", "a", "-1"), call(3, 2, "leaf", "a", "-1")},
       "box leaf 3"},
      {"deeper beats earlier",
       {top, call(2, 1, "vendor", "", "!"), call(3, 1, "mid", "a", "1"),
        call(4, 3, "leaf", "a", "!")},
       "box leaf 4"},
      {"of equals the earliest, and other spans add no depth",
       {top, call(2, 1, "mid", "a", "!"), call(3, 1, "http"), call(4, 3, "leaf", "a", "!")},
       "box mid 2"},
      {"bad input is the caller's",
       {top, call(2, 1, "http"), call(3, 2, "mid", "7", "!")},
       "box top 1"},
      {"even if the callee copes", {top, call(2, 1, "mid", "7", "1")}, "box top 1"},
      {"bad input that is passed on",
       {top, call(2, 1, "mid", "7"), call(3, 2, "leaf", "7")},
       "box top 1"},
      {"bad input with no caller", {call(1, 0, "mid", "7", "!")}, "outside"},
      {"a vendor", {failed_top, call(2, 1, "vendor", "", "!")}, "outside vendor 2"},
      {"a vendor's bad input",
       {top, call(2, 1, "vendor"), call(3, 2, "mid", "7")},
       "outside vendor 2"},
      {"a failed root",
       {call(1, 0, "http", "", "!"), call(2, 1, "mid", "a", "1")},
       "contract-too-loose"},
      {"a failed span that is no box", {top, call(2, 1, "http", "", "!")}, "held"},
      {"a retry", {top, call(2, 1, "mid", "a", "-1"), call(3, 1, "mid", "a", "1")}, "held"},
      {"corrected input", {top, call(2, 1, "mid", "7"), call(3, 1, "mid", "a", "1")}, "held"},
      {"a retry covers what broke inside",
       {top, call(2, 1, "mid", "a", "!"), call(3, 2, "leaf", "a", "!"),
        call(4, 1, "mid", "a", "1")},
       "held"},
      {"a retry of a caller that sent bad input",
       {top, call(2, 1, "mid", "a", "1"), call(3, 2, "leaf", "7"), call(4, 1, "mid", "a", "1")},
       "held"},
      {"an earlier call is no retry",
       {top, call(2, 1, "mid", "a", "1"), call(3, 1, "mid", "a", "!")},
       "box mid 3"},
      {"nor is one in parallel",
       {top, overlapping(call(2, 1, "mid", "a", "!")), call(3, 1, "mid", "a", "1")},
       "box mid 2"},
      {"nor another caller's",
       {top, call(2, 1, "leaf", "a", "!"), call(3, 1, "mid", "a", "1"),
        call(4, 3, "leaf", "a", "1")},
       "box leaf 2"},
      {"nor one whose output is unknown",
       {top, call(2, 1, "mid", "a", "-1"), call(3, 1, "mid", "a")},
       "box mid 2"},
      {"a caller that fails after a retry",
       {failed_top, call(2, 1, "leaf", "a", "!"), call(3, 1, "leaf", "a", "1")},
       "box top 1"},
      {"one tool does not make good another",
       {top, as_tool(call(2, 1, "mid", "a", "!"), "x"), as_tool(call(3, 1, "mid", "a", "1"), "y")},
       "box mid 2"},
      {"a tool's retry in the caller's next call",
       {top, call(2, 1, "vendor"), as_tool(call(3, 2, "mid", "a", "!"), "x"), call(4, 1, "vendor"),
        as_tool(call(5, 4, "mid", "a", "1"), "x")},
       "held"},
      {"but not a function's",
       {top, call(2, 1, "vendor"), call(3, 2, "mid", "a", "!"), call(4, 1, "vendor"),
        call(5, 4, "mid", "a", "1")},
       "box mid 3"},
      {"unless the callers are numbered steps",
       {top, call(2, 1, "step 1"), call(3, 2, "mid", "a", "!"), call(4, 1, "step 2"),
        call(5, 4, "mid", "a", "1")},
       "held"},
      {"a pause, which leaves its caller's output unfinished",
       {call(1, 0, "mid", "a", "-1"),
        failing_with(call(2, 1, "leaf", "a"), "langgraph.errors.GraphInterrupt")},
       "held"},
      {"a handover, after which its caller finishes",
       {call(1, 0, "mid", "a", "-1"), failing_with(call(2, 1, "leaf", "a"), "ParentCommand")},
       "box mid 1"},
      {"a handover itself", {failing_with(call(1, 0, "mid", "a", "-1"), "ParentCommand")}, "held"},
      {"a pause that only a stack names",
       {failing_with(top, "", "[]\n\nGraphInterrupt: []\n    at interrupt")},
       "held"},
      {"an error while a pause was handled",
       {failing_with(top, "", "KeyError()\nTraceback (most recent call last):\nGraphInterrupt: x")},
       "box top 1"},
      {"a pause makes nothing good",
       {top, call(2, 1, "mid", "a", "!"), failing_with(call(3, 1, "mid", "a"), "GraphInterrupt")},
       "box mid 2"},
      {"a command to resume",
       {call(1, 0, "mid", R"({"lg_name": "Command", "resume": 1})", "1")},
       "held"},
      {"an expected type", {top, failing_with(call(2, 1, "vendor"), "shop.NotFound")}, "held"},
      {"an expected message",
       {top, failing_with(call(2, 1, "vendor"), "Error", "no such book\nat x")},
       "held"},
      {"another error",
       {top, failing_with(call(2, 1, "vendor"), "NotFoundYet")},
       "outside vendor 2"},
      {"a missing parent", {top, call(3, 9, "leaf", "a", "!")}, "box leaf 3"},
      {"a retry under a missing root",
       {call(2, 9, "mid", "a", "!"), call(3, 9, "mid", "a", "1")},
       "held"},
      {"and another failure there",
       {call(2, 9, "mid", "a", "!"), call(3, 9, "mid", "a", "1"), call(4, 9, "http", "", "!")},
       "contract-too-loose"},
      {"a repeat that hides a break",
       {top, call(2, 1, "mid", "a", "1"), call(2, 1, "mid", "a", "-1")},
       "box mid 2"},
      {"a cycle",
       {call(1, 3, "top", "", "!"), call(2, 1, "mid", "a", "!"), call(3, 2, "leaf", "a", "!")},
       "box leaf 3"},
      {"its own parent", {call(1, 1, "mid", "a", "-1")}, "box mid 1"},
  };
  for (const Case& each : cases) {
    INFO(each.name);
    Spans spans = each.spans;
    for (std::size_t turn = 0; turn < spans.size(); ++turn) {
      std::rotate(spans.begin(), spans.begin() + 1, spans.end());
      CHECK(verdict(blamed(spans)) == each.wanted);
      CHECK(verdict(blamed({spans.rbegin(), spans.rend()})) == each.wanted);
    }
  }
}

TEST_CASE("what weakens a verdict is counted or noted", "[box/blame]") {
  const trace::Span top = call(1, 0, "top");
  CHECK(blamed({top, call(2, 1, "mid"), call(3, 1, "leaf", "a")}).unchecked == 3);
  CHECK(blamed({top, call(2, 1, "mid", "a", "!"), call(3, 1, "mid", "a", "1")}).unchecked == 0);
  CHECK(verdict(blamed({top}, true)) == "contract-too-loose");

  const box::Run repeated = blamed({top, top});
  CHECK(repeated.calls.size() == 1);
  CHECK(repeated.notes.empty());
  CHECK(contains(blamed({top, call(1, 0, "top", "a")}).notes.at(0), "repeated with differences"));
  CHECK(contains(blamed({call(2, 1, "top")}).notes.at(0), "parent that the trace lacks"));
  CHECK(contains(blamed({call(1, 1, "top")}).notes.at(0), "cycle"));
  const trace::Span broken = call(2, 1, "mid", "a", "-1");
  CHECK(blamed({top, broken, call(3, 1, "mid", "a", "1")}).notes.empty());
  CHECK(contains(blamed({top, broken, call(3, 1, "mid", "b", "1")}).notes.at(0), "other input"));
}

TEST_CASE("a run in which no value was checked does not read as a pass", "[box/blame]") {
  const auto shown = [](const Spans& spans) {
    return as_text(blamed(spans), report::BlameDetail::brief);
  };
  CHECK(shown({call(1, 0, "mid", "a", "1")}).starts_with("PASS  nothing broke"));
  CHECK(shown({call(1, 0, "top", "a", "1")})
            .starts_with("UNCHECKED  no call failed, but no value was checked"));
  CHECK(contains(shown({call(1, 0, "top"), as_tool(call(2, 1, "run", "", "!"), "mail")}),
                 "the tool mail failed, and is in no box"));
}

TEST_CASE("a value is read as its convention or its box says", "[box/blame]") {
  const auto edges_of = [](const trace::Span& span) { return test::checked({span}).at(0); };
  trace::Span digits = call(1, 0, "mid", "12345");
  for (const trace::Form form : {trace::Form::text, trace::Form::answer}) {
    digits.in.form = form;
    CHECK(edges_of(digits).in.state == box::EdgeState::held);
  }
  digits.in = {.form = trace::Form::redacted};
  CHECK(edges_of(digits).in.is_unchecked());
  CHECK(edges_of(digits).in.absence == box::Absence::redacted);

  trace::Span message =
      call(1, 0, "message", "ignored", R"({"body": "{\"content\": \"{\\\"n\\\": 1}\"}"})");
  message.attributes = {{"args", "[1]"}};
  CHECK(edges_of(message).in.value == "[1]");
  CHECK(edges_of(message).out.value == R"({"n":1})");
  message.out.text = "{}";
  CHECK(edges_of(message).out.absence == box::Absence::not_found);
  message.out.form = trace::Form::own;
  CHECK(edges_of(message).out.is_violated());
}

TEST_CASE("NaN is no valid number, and leaves the rest of its value readable", "[box/blame]") {
  const auto edges_of = [](const trace::Span& span) { return test::checked({span}).at(0); };
  for (const std::string name : {"NaN", "Infinity", "-Infinity"}) {
    CHECK(edges_of(call(1, 0, "mid", "a", name)).out.state == box::EdgeState::undecided);
    const trace::Span message =
        call(1, 0, "message", "", R"({"body": {"content": {"n": )" + name + "}}}");
    CHECK(edges_of(message).out.state == box::EdgeState::held);
    CHECK(edges_of(message).out.value == R"({"n":")" + name + R"("})");
  }
}

TEST_CASE("a wrapper inside a tool's span is the one call", "[box/blame]") {
  trace::Span wrapper = call(3, 2, "mid", "a", "1");
  wrapper.in.form = trace::Form::own;
  const box::Run run =
      blamed({call(1, 0, "top"), as_tool(call(2, 1, "run", "{}", "1"), "mid"), wrapper});
  CHECK(verdict(run) == "held");
  CHECK(run.calls.size() == 2);
}

TEST_CASE("100,000 levels are blamed and drawn", "[box/blame]") {
  constexpr std::size_t levels = 100'000;
  std::vector<box::CheckedSpan> spans;
  for (trace::SpanId id = 1; id <= levels; ++id) {
    spans.push_back({.id = id, .parent = id - 1, .error = id % 50'000 == 0, .box = "top"});
  }
  const box::Run run = box::blame({1, 1}, std::move(spans), false);
  CHECK(verdict(run) == "box top 100000");
  const std::string brief = as_text(run, report::BlameDetail::brief);
  CHECK(contains(brief, "[depth 99999] ✗ top  ◀ blamed"));
  CHECK(brief.size() < 4000);
}

TEST_CASE("a personal value is masked wherever its run repeats it", "[box/blame]") {
  trace::Span echo = call(2, 1, "leaf", R"({"to": "Dear Ada Lane,", "Ada Lane": 19600102})", "!");
  echo.message = "no account for Ada Lane or Ada Lanes";
  const box::Run run =
      blamed({call(1, 0, "greet Ada Lane"), echo,
              call(3, 1, "form", R"({"who": {"name": "Ada Lane", "born": 19600102}, "n": 1})",
                   R"([{"card": "4111"}])"),
              call(4, 1, "form", R"({"who": "Bo Cut-Off)")});
  CHECK(run.title == "greet ‹string 8›");
  CHECK(run.calls[0].span.in.value == R"({"to":"Dear ‹string 8›,","‹string 8›":"‹integer›"})");
  CHECK(run.calls[0].span.message == "no account for ‹string 8› or ‹string 8›s");
  CHECK(run.calls[1].span.in.value == R"({"who":"‹object 2›","n":1})");
  CHECK(run.calls[1].span.out.value == R"([{"card":"‹string 4›"}])");
  CHECK(describe("in", run.calls[1].span.in.violation.value()) ==
        "in/who is \"‹object 2›\", but a part of it must be a string");
  CHECK(run.calls[2].span.in.value == "\"‹string 19›\"");
}
