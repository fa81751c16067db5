#include <array>

#include "box/commands/commands.hpp"
#include "box/commands/inputs.hpp"
#include "box/trace/file.hpp"
#include "core/json/encoding.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/os/process.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

constexpr const char* trace_variable = "BABELCI_TRACE";
constexpr const char* map_variable = "BABELCI_BOX_MAP";

constexpr Parameter exec_parameters[] = {
    {"ID", "The box that the command is", {}, Parameter::Count::required},
    {"COMMAND", "The program and its arguments", {}, Parameter::Count::at_least_one},
    map_option,
    {"--trace", "Append the span here (default: $BABELCI_TRACE, or .babel/state/trace.jsonl)",
     "FILE"},
    {"--subject", "The person that the run is for, recorded as enduser.id", "ID"}};

Result<std::string> trace_path(const Arguments& arguments) {
  if (auto path = arguments.value("--trace")) return std::move(*path);
  if (auto path = os::environment(trace_variable)) return std::move(*path);
  return os::join(TRY(TRY(os::project_or_here()).state_folder()), "trace.jsonl");
}

/// A box that another box runs uses its map, unless it names its own.
Result<LoadedMap> inherited_map(const Arguments& arguments) {
  const std::optional<std::string> inherited = os::environment(map_variable);
  if (!inherited || arguments.has(map_option.key())) return load_map(arguments);
  Arguments with_map;
  with_map.set(map_option.key(), {*inherited});
  return load_map(with_map);
}

trace::Span start_span(std::string name, const box::Box& box, const Arguments& arguments) {
  const auto parent = trace::read_traceparent(os::environment("TRACEPARENT").value_or(""));
  trace::Span span{
      .trace = parent ? parent->trace : trace::read_trace_id(os::random_hex(16)).value(),
      .id = trace::read_span_id(os::random_hex(8)).value(),
      .parent = parent ? parent->span : 0,
      .start = os::now_ns(),
      .name = std::move(name),
      .service = os::environment("OTEL_SERVICE_NAME").value_or(box.id),
      .in = {.form = trace::Form::own},
      .out = {.form = trace::Form::own}};
  span.add_subject(arguments.value("--subject").value_or(""));
  if (!box.attributes.empty()) span.attributes.push_back({std::string(box::box_attribute), box.id});
  return span;
}

/// A stream with nothing in it is the value null, so that silence can break a contract.
std::string as_recorded(const std::string& bytes) {
  const Result<std::string> decoded = json::to_utf8(bytes);
  const std::string_view text = text::trim(decoded ? *decoded : bytes);
  return std::string(text.empty() ? "null" : text);
}

box::CheckedSpan check(const trace::Span& span, box::Matcher& matcher) {
  return box::check_spans(std::array{&span}, matcher).at(0);
}

/// Runs the command, passes its output on, and fills in the span. Gives its exit code.
Result<int> run_command(const os::Launch& launch, std::string_view input, trace::Span& span,
                        os::Console& console) {
  const os::Finished finished = TRY(os::run(launch, input));
  const os::Ending& ending = finished.ending;
  if (ending.kind == os::Ending::Kind::output_too_long) {
    return Error{text::format("{} printed more than the limit of 256 MiB", launch.argv[0]),
                 "Have it write a file, and print that file's name."};
  }
  console.err(finished.err);
  console.out(finished.out);
  span.error = !ending.succeeded();
  if (!span.error) span.out.text = as_recorded(finished.out);
  const bool exited = ending.kind == os::Ending::Kind::exited;
  if (span.error) span.message = text::format("{} {}", exited ? "exit" : "signal", ending.code);
  return exited ? ending.code : 128 + ending.code;
}

Result<Exit> run_exec(const Arguments& arguments, os::Console& console) {
  const LoadedMap loaded = TRY(inherited_map(arguments));
  const box::Box* const box = TRY(loaded.map.find(arguments["ID"]));
  box::Matcher matcher(loaded.map);
  const std::string path = TRY(trace_path(arguments));
  TRY(os::append_line(path, ""));  // A command must not run if it cannot be recorded.
  const bool typed = !console.is_capturing() && os::input_is_terminal();
  const std::string input = typed ? "" : TRY(console.read_input());

  trace::Span span = start_span(TRY(matcher.span_name(*box)), *box, arguments);
  span.in.text = as_recorded(input);
  const os::Launch launch{
      .argv = arguments.values("COMMAND"),
      .environment = {{"TRACEPARENT", trace::traceparent({span.trace, span.id})},
                      {trace_variable, os::resolve(path)},
                      {map_variable, os::resolve(loaded.source.name)}},
      .err = console.is_capturing() ? os::Stream::pipe : os::Stream::inherit};
  const bool refused = check(span, matcher).in.is_violated();
  const Result<int> code = refused ? 1 : run_command(launch, input, span, console);
  if (refused || !code) {
    span.error = true;
    span.message = refused ? "not run" : code.error().message;
  }
  span.end = os::now_ns();

  const box::CheckedSpan checked = check(span, matcher);
  span.in = box::masked_record(checked.in);
  span.out = box::masked_record(checked.out);
  TRY(os::append_line(path, trace::write_line(span)));
  if (!code) return code.error();
  if (refused) {
    console.error({text::format("{} was given bad input, and was not run: {}", box->id,
                                describe("in", *checked.in.violation))});
  } else if (checked.out.violation) {
    console.error({text::format("{} broke its contract: {}", box->id,
                                describe("out", *checked.out.violation))});
    return Exit::fail;
  }
  return static_cast<Exit>(*code);
}

}  // namespace

constinit const Command box_exec_command{
    "box exec",
    "Run a command as a box, and record the call",
    "The command takes JSON on standard input and prints JSON. Both are checked against the box's "
    "contract, and the call is appended to a trace. The command gets TRACEPARENT, so boxes that it "
    "runs in turn join the same run.\n"
    "Bad input exits 1 without running the command. Bad output is passed on, and exits 1. "
    "Otherwise the exit code is the command's.\n"
    "Output that is not JSON is a string, and an empty stream is null. A value over 8 MiB is "
    "checked but not written. The trace file grows until you delete it. The command also gets "
    "BABELCI_TRACE and BABELCI_BOX_MAP.",
    exec_parameters,
    "babelci box exec price --trace run.jsonl -- python3 price.py",
    run_exec};

}  // namespace babelci::app
