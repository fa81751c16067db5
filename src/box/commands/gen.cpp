#include "box/commands/commands.hpp"
#include "box/commands/inputs.hpp"
#include "box/report/wrappers.hpp"
#include "core/os/file.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

constexpr Parameter gen_parameters[] = {
    {"LANGUAGE", "The language to write", {}, Parameter::Count::required, "js"},
    map_option,
    {"--out", "Where to write the module (default: print it)", "FILE"}};

Result<Exit> run_gen(const Arguments& arguments, os::Console& console) {
  const box::Map map = TRY(load_map(arguments)).map;
  const std::string module = TRY(box::javascript_wrappers(map));
  const std::string path = arguments.value("--out").value_or("-");
  if (path == "-") {
    console.out(module);
    return Exit::pass;
  }
  TRY(os::write_atomically(path, module));
  console.out(text::format("Wrote {}, with wrappers for {}.\n", text::printable(path),
                           text::count(map.boxes.size(), "box", "boxes")));
  return Exit::pass;
}

}  // namespace

constinit const Command box_gen_command{
    "box gen",
    "Write the wrappers that record each box's calls",
    "Writes an ES module on the OpenTelemetry API. Its box(id, fn) wraps a function so that each "
    "call becomes a span with its input and output, and with personal fields as their shape. Its "
    "traceparent() and continueRun(parent, fn) carry a run across processes.",
    gen_parameters,
    "babelci box gen js --out src/boxes.mjs",
    run_gen};

}  // namespace babelci::app
