#include "box/commands/commands.hpp"
#include "box/commands/inputs.hpp"
#include "box/report/wrappers.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

constexpr Parameter gen_parameters[] = {
    {"LANGUAGE", "The language to write", {}, Parameter::Count::required, "js|py"},
    map_option,
    {"--out", "Where to write the module (default: print it)", "FILE"}};

/// `boxes.d.mts` for `boxes.mjs`. Empty where TypeScript would not look for one.
std::string declarations_path(const std::string& module) {
  const std::string stem = module.substr(0, module.rfind('.'));
  if (module.ends_with(".mjs")) return stem + ".d.mts";
  return module.ends_with(".js") ? stem + ".d.ts" : "";
}

/// Declarations that someone wrote by hand stay.
bool may_write_declarations(const std::string& path) {
  if (path.empty() || !os::exists(path)) return !path.empty();
  const Result<std::string> present = os::read_file(path);
  return present && present->starts_with(box::javascript_banner);
}

Result<Exit> run_gen(const Arguments& arguments, os::Console& console) {
  const LoadedMap loaded = TRY(load_map(arguments));
  const box::Map& map = loaded.map;
  const bool is_python = arguments["LANGUAGE"] == "py";
  const std::string module =
      TRY(is_python ? box::python_wrappers(map) : box::javascript_wrappers(map));
  const std::string path = arguments.value("--out").value_or("-");
  if (path == "-") {
    console.out(module);
    return Exit::pass;
  }
  TRY(refuse_to_replace(path, {loaded.source.name}));
  TRY(os::write_atomically(path, module));
  std::string written = path;
  if (const std::string types = declarations_path(path);
      !is_python && may_write_declarations(types)) {
    TRY(os::write_atomically(types, box::typescript_declarations(map)));
    written += " and " + types;
  }
  console.out(text::format("Wrote {}, with wrappers for {}.\n", text::printable(written),
                           text::count(map.boxes.size(), "box", "boxes")));
  return Exit::pass;
}

}  // namespace

constinit const Command box_gen_command{
    "box gen",
    "Write the wrappers that record each box's calls",
    "Writes a JavaScript or Python module on the OpenTelemetry API. Its box wraps a function so "
    "that each call becomes a span with its input and output, and with personal fields as their "
    "shape. It follows a stream to its end, and can check contracts as calls happen. A JavaScript "
    "module gets TypeScript declarations beside it.",
    gen_parameters,
    "babelci box gen js --out src/boxes.mjs\nbabelci box gen py --out app/boxes.py",
    run_gen};

}  // namespace babelci::app
