#include "box/blame/draft.hpp"
#include "box/report/blame.hpp"
#include "box/report/page.hpp"
#include "box/trace/file.hpp"
#include "box/trace/otlp_protobuf.hpp"
#include "box/trace/records.hpp"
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
  require(reread.size() == 1 && reread[0].id == span.id && reread[0].name == span.name &&
              reread[0].in.text == span.in.text && reread[0].out.text == span.out.text,
          "it reads back", line);
}

/// `choice` varies what is done with them.
void judge_spans(const std::vector<trace::Span>& spans, std::size_t choice) {
  if (spans.empty()) return;
  require_round_trip(spans.back());
  if (const Result<box::Draft> draft = box::draft_map(spans))
    required(box::read_map(draft->map), "a drafted map reads");

  static const box::Map map = required(box::read_map(*json::parse(boxes)), "the map reads");
  box::Matcher matcher(map);
  std::vector<box::Run> runs;
  for (const std::vector<const trace::Span*>& trace : trace::by_trace(spans)) {
    const bool failed = choice % 3 == 0;
    const box::Run& run =
        runs.emplace_back(box::blame(trace[0]->trace, box::check_spans(trace, matcher), failed));
    require(!failed || run.outcome != box::RunVerdict::held, "a run that failed did not hold");
    require(!run.blamed || *run.blamed < run.breaks.size(), "the blame is on a break");
    require(run.outcome != box::RunVerdict::box || run.blamed_call() != nullptr, "a box is named");
  }
  const std::vector<std::string> unread;
  const report::BlameResult result{map, runs, unread};
  if (choice % 4 == 0) return require_ci_formats(report::blame_sections(result));
  require_printable(report::blame_text(result, report::BlameDetail::everything, {}));
  require_json(report::blame_json(result));
  report::BoxPage page{box::Overview(4)};
  for (box::Run& run : runs) page.overview.add({{}, std::move(run)});
  require_json(report::page_data(map, page));
}

}  // namespace

void try_otlp(std::string_view bytes) {
  std::vector<trace::Span> spans;
  if (!refused(trace::Reader(spans, box::wanted_for_draft()).read_file(std::string(bytes))))
    judge_spans(spans, bytes.size());
}

void try_protobuf(std::string_view bytes) {
  std::vector<trace::Span> spans;
  if (!refused(trace::read_protobuf(bytes, box::wanted_for_draft(), spans)))
    judge_spans(spans, bytes.size());
}

void try_span_records(std::string_view bytes) {
  std::vector<trace::Span> spans;
  const bool has_problem = trace::read_records(bytes, box::wanted_for_draft(), spans).has_value();
  require(!has_problem || spans.empty(), "a refused document adds no span");
  judge_spans(spans, bytes.size());
}

}  // namespace babelci::fuzz
