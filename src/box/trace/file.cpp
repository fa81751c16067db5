#include "box/trace/file.hpp"

#include <algorithm>

#include "babelci/json.hpp"
#include "box/trace/foreign.hpp"
#include "box/trace/otlp_protobuf.hpp"
#include "box/trace/records.hpp"
#include "core/base/try.hpp"
#include "core/json/mend.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::trace {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::string_view blanks = " \t\r\n";

/// Within a document, a bracket that opens a line follows a comma, a colon or another bracket.
/// Anywhere else it starts the next document, whether or not they are indented.
std::size_t first_document_size(std::string_view text) {
  for (std::size_t at = text.find('\n'); at != none;) {
    const std::size_t next = text.find_first_not_of(blanks, at);
    if (next == none) break;
    if (text[next] == '{' || text[next] == '[') {
      const std::size_t last = text.find_last_not_of(blanks, at);
      if (last != none && std::string_view(",:[").find(text[last]) == none) return at + 1;
    }
    at = text.find('\n', next);
  }
  return text.size();
}

std::optional<DocumentProblem> read_document(std::string_view text, const Wanted& wanted,
                                             std::vector<Span>& spans) {
  if (may_be_otlp(text)) {
    std::optional<DocumentProblem> problem = read_otlp_json(text, wanted, spans);
    if (!problem || problem->kind != DocumentProblem::Kind::other_format) return problem;
  }
  return read_records(text, wanted, spans);
}

json::Value attribute(std::string_view key, std::string_view text) {
  return json::Object{{"key", key}, {"value", json::Object{{"stringValue", text}}}};
}

void add_edge(json::Array& attributes, const std::string& key, const Recorded& edge) {
  if (edge.text) attributes.push_back(attribute(key, *edge.text));
  if (!edge.verdict.empty()) attributes.push_back(attribute(key + ".verdict", edge.verdict));
}

json::Value only(const json::Value& item) { return json::Array(1, item); }

}  // namespace

Status Reader::read_file(std::string bytes) {
  if (is_protobuf(bytes)) return read_protobuf(bytes, wanted_, spans_);
  if (std::optional<Error> refusal = refusal_of_file(bytes)) return std::move(*refusal);
  return read(TRY(json::decode(std::move(bytes))));
}

Status Reader::read(std::string_view text) {
  while (!text.empty()) {
    const std::string_view document = text.substr(0, first_document_size(text));
    text.remove_prefix(document.size());
    if (const std::size_t last = document.find_last_not_of(blanks); last != none) {
      TRY(read_one(document.substr(0, last + 1)));
    }
    line_ += static_cast<std::size_t>(std::count(document.begin(), document.end(), '\n'));
  }
  return {};
}

Status Reader::read_one(std::string_view document) {
  if (cut_off_) {
    cut_off_->hint = "Remove that line, or export the trace again.";
    return *cut_off_;
  }
  std::optional<DocumentProblem> problem = read_document(document, wanted_, spans_);
  const std::size_t size_in_file = document.size();
  std::string mended;
  if (problem && problem->kind == DocumentProblem::Kind::syntax) {
    mended = json::mend(document);
    if (mended != document) problem = read_document(mended, wanted_, spans_);
    document = mended;
  }
  const bool follows_another = documents_++ > 0;
  if (!problem) return {};
  Error& error = problem->error;
  error.position.line = line_ + std::max<std::size_t>(error.position.line, 1) - 1;
  const bool is_one_line = text::trim(document).find('\n') == none;
  const std::string_view last_line = document.substr(document.rfind('\n') + 1);
  const bool is_whole =
      last_line.ends_with('}') && error.position.column <= utf8::length(last_line);
  // The quotes round a NaN move what follows them.
  if (document.size() != size_in_file) error.position.column = 0;
  if (problem->kind != DocumentProblem::Kind::syntax || !follows_another || !is_one_line ||
      is_whole)
    return error;
  cut_off_ = std::move(error);
  return {};
}

std::optional<std::size_t> Reader::cut_off_line() const {
  return cut_off_ ? std::optional(cut_off_->position.line) : std::nullopt;
}

std::string write_line(const Span& span) {
  json::Array attributes;
  add_edge(attributes, "babel.in", span.in);
  add_edge(attributes, "babel.out", span.out);
  for (const std::string& subject : span.subjects)
    attributes.push_back(attribute("enduser.id", subject));
  for (const Attribute& each : span.attributes)
    attributes.push_back(attribute(each.key, each.text));
  json::Object status{{"code", span.error ? 2 : 0}};
  if (!span.message.empty()) status.append("message", span.message);

  json::Object written{{"traceId", hex(span.trace)},
                       {"spanId", hex(span.id)},
                       {"parentSpanId", span.parent != 0 ? hex(span.parent) : ""},
                       {"name", span.name},
                       {"kind", 1},
                       {"startTimeUnixNano", std::to_string(span.start)},
                       {"endTimeUnixNano", std::to_string(span.end)},
                       {"status", std::move(status)}};
  written.append("attributes", std::move(attributes));
  const json::Object scope{{"scope", json::Object{{"name", "babelci"}}},
                           {"spans", only(std::move(written))}};
  const json::Object resource{{"attributes", only(attribute("service.name", span.service))}};
  const json::Object group{{"resource", resource}, {"scopeSpans", only(scope)}};
  return json::compact(json::Object{{"resourceSpans", only(group)}}) + "\n";
}

}  // namespace babelci::trace
