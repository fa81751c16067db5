#include "box/trace/otlp.hpp"

#include "box/report/blame.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {
namespace {

constexpr std::string_view boxes = R"({"babel_boxes": "0.1", "boxes": [
  {"id": "a", "personal": ["/in/email"], "contract": {
    "in": {"type": "object", "required": ["n"], "properties": {"email": {"pattern": "@"}}},
    "out": {"oneOf": [{"type": "integer", "multipleOf": 0.5}, {"items": {"minimum": 0}}]}}},
  {"id": "b", "span": "b*", "contract": {"in": {"uniqueItems": true}, "out": {"enum": [1, "x"]}}},
  {"id": "c", "outside": true, "contract": {}}]})";

void require_round_trip(const trace::Span& span) {
  const std::string line = trace::write_line(span);
  std::vector<trace::Span> reread;
  required(trace::Reader(reread).read(line), "a written span reads");
  require(reread.size() == 1 && trace::write_line(reread[0]) == line, "it reads back", line);
}

}  // namespace

void try_otlp(std::string_view bytes) {
  std::vector<trace::Span> spans;
  if (refused(trace::Reader(spans).read(bytes)) || spans.empty()) return;
  require_round_trip(spans.back());

  static const box::Map map = required(box::read_map(*json::parse(boxes)), "the map reads");
  box::Matcher matcher(map);
  std::vector<box::Run> runs;
  for (const std::vector<const trace::Span*>& trace : trace::by_trace(spans)) {
    const bool failed = bytes.size() % 3 == 0;
    const box::Run& run =
        runs.emplace_back(box::blame(trace[0]->trace, box::check_spans(trace, matcher), failed));
    require(!failed || run.outcome != box::RunVerdict::held, "a run that failed did not hold");
    require(!run.blamed || *run.blamed < run.breaks.size(), "the blame is on a break");
    require(run.outcome != box::RunVerdict::box || run.blamed_call() != nullptr, "a box is named");
  }
  const std::vector<std::string> unread;
  const report::BlameResult result{map, runs, unread};
  if (bytes.size() % 4 == 0) return require_ci_formats(report::blame_sections(result));
  require_printable(report::blame_text(result, report::BlameDetail::everything, {}));
  require_json(report::blame_json(result));
}

}  // namespace babelci::fuzz
