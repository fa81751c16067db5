#pragma once

#include <string>
#include <vector>

#include "box/blame/blame.hpp"
#include "core/command/command.hpp"
#include "core/command/input.hpp"
#include "core/os/project.hpp"

/// What the box commands read.
namespace babelci::app {

inline constexpr std::string_view box_map_name = "boxes.json";
inline constexpr std::string_view run_store_name = "state/runs.db";

inline constexpr Parameter map_option{"--map", "The box map (default: .babel/boxes.json)", "FILE"};
inline constexpr Parameter traces_operand{
    "TRACE",
    "OTLP, Jaeger, Langfuse or a list of spans; - is standard input",
    {},
    Parameter::Count::at_least_one};
inline constexpr Parameter failed_flag{"--failed", "The runs went wrong, whatever their spans say"};

struct LoadedMap {
  Source source;
  box::Map map;
};

Result<LoadedMap> load_map(const Arguments& arguments);

struct Traces {
  std::vector<trace::Span> spans;   ///< At least one.
  std::vector<std::string> unread;  ///< Cut-off lines, which were reported on standard error.
};

Result<Traces> load_traces(const std::vector<std::string>& paths, const trace::Wanted& wanted,
                           os::Console& console);

std::vector<box::Run> blame_all(const Traces& traces, const box::Map& map, bool failed);

/// An Error when writing to `path` would replace one of the command's inputs.
Status refuse_to_replace(const std::string& path, const std::vector<std::string>& inputs);

/// The Error for traces in which no span fits a box.
Error nothing_crossed(const Traces& traces);

}  // namespace babelci::app
