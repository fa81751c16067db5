#include "box/commands/inputs.hpp"

#include <set>

#include "box/trace/file.hpp"
#include "core/os/file.hpp"
#include "core/os/lines.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

Status in_file(Status status, const std::string& name) {
  if (status) return status;
  Error error = status.error();
  error.file = name;
  return error;
}

/// JSON Lines may be larger than a document is allowed to be.
Status read_by_line(const std::string& path, trace::Reader& reader) {
  const os::Descriptor file = TRY(os::open_for_reading(path));
  os::LineReader lines(file.number(), path);
  for (auto line = TRY(lines.next()); line; line = TRY(lines.next())) {
    const std::string text = TRY(std::move(line->text));
    const Status read = in_file(reader.read(text + "\n"), path);
    if (read) continue;
    if (line->number > 1) return read;
    return Error{.message = text::format("larger than the limit of {} MiB, and not JSON Lines",
                                         limits::document_bytes >> 20U),
                 .hint = "Split it, or export one document a line.",
                 .file = path};
  }
  return {};
}

Status read_trace(const std::string& path, const trace::Wanted& wanted, Traces& traces,
                  os::Console& console) {
  trace::Reader reader(traces.spans, wanted);
  const std::string name = path == "-" ? "standard input" : path;
  if (os::regular_file_size(path, os::Links::follow).value_or(0) > limits::document_bytes) {
    TRY(read_by_line(path, reader));
  } else {
    std::string bytes = TRY(path == "-" ? console.read_input() : os::read_file(path));
    TRY(in_file(reader.read_file(std::move(bytes)), name));
  }
  if (const auto line = reader.cut_off_line()) {
    const Error cut{"the last line is cut off, so its spans were not checked",
                    "Wait for its writer to finish, or remove the line.",
                    {},
                    name,
                    {*line, 0}};
    console.error(cut);
    traces.unread.push_back(describe(cut));
  }
  return {};
}

}  // namespace

Result<LoadedMap> load_map(const Arguments& arguments) {
  std::optional<std::string> path = arguments.value(map_option.key());
  if (!path) {
    path = TRY(os::project_or_here()).file(box_map_name);
    if (!os::exists(*path)) {
      return Error{text::format("there is no box map at {}", *path),
                   "Draft one with `babelci box init TRACE`, or name one with --map."};
    }
  }
  Source source = TRY(load_file(*path));
  box::Map map = TRY(source.parse_as(box::read_map));
  return LoadedMap{std::move(source), std::move(map)};
}

Result<Traces> load_traces(const std::vector<std::string>& paths, const trace::Wanted& wanted,
                           os::Console& console) {
  Traces traces;
  for (const std::string& path : paths) TRY(read_trace(path, wanted, traces, console));
  if (!traces.spans.empty()) return traces;
  return Error{.message = paths.size() == 1 ? "it holds no spans" : "the traces hold no spans",
               .hint = "See that the program flushes its exporter before it exits.",
               .file = paths.size() != 1 ? ""
                       : paths[0] == "-" ? "standard input"
                                         : paths[0]};
}

std::vector<box::Run> blame_all(const Traces& traces, const box::Map& map, bool failed) {
  box::Matcher matcher(map);
  std::vector<box::Run> runs;
  for (const std::vector<const trace::Span*>& spans : trace::by_trace(traces.spans)) {
    runs.push_back(box::blame(spans[0]->trace, box::check_spans(spans, matcher), failed));
  }
  return runs;
}

Status refuse_to_replace(const std::string& path, const std::vector<std::string>& inputs) {
  if (path == "-" || !os::regular_file_size(path, os::Links::follow)) return {};
  for (const std::string& input : inputs) {
    if (!os::is_same_file(path, input)) continue;
    return Error{text::format("--out would replace {}, which this command reads", path),
                 "Name another file."};
  }
  return {};
}

Error nothing_crossed(const Traces& traces) {
  constexpr std::size_t most_examples = 5;
  std::set<std::string> names;
  for (const trace::Span& span : traces.spans) {
    if (names.size() < most_examples) names.insert('"' + text::excerpt(span.name, 40) + '"');
  }
  return {"no span fits a box, so nothing was checked",
          text::format("Set each box's \"span\" to its spans' name. The traces have {}.",
                       text::join(names, ", "))};
}

}  // namespace babelci::app
