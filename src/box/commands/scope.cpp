#include "box/commands/scope.hpp"

#include "box/report/blame.hpp"
#include "core/os/file.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

/// The output of `box blame --json`, if the file is that. Only it can come on standard input.
Result<std::optional<json::Value>> saved_blame(const std::string& path, os::Console& console) {
  Result<Source> source = load(path, console);
  const bool may_be_one = source && source->text.find(report::blame_schema) != std::string::npos;
  Result<json::Value> parsed = may_be_one ? source->parse() : json::Value();
  if (parsed && (*parsed)["schema"].text() == report::blame_schema)
    return std::optional(*std::move(parsed));
  if (path != "-") return std::optional<json::Value>();
  return Error{"standard input is not the output of `box blame --json`",
               "Pipe that in, or name the trace's file."};
}

Result<std::vector<json::Value>> blames_given(const Arguments& arguments, const box::Map& map,
                                              os::Console& console) {
  std::vector<json::Value> blames;
  std::vector<std::string> trace_paths;
  for (const std::string& path : arguments.values("--blame")) {
    if (std::optional<json::Value> saved = TRY(saved_blame(path, console))) {
      blames.push_back(std::move(*saved));
    } else {
      trace_paths.push_back(path);
    }
  }
  if (trace_paths.empty()) return blames;
  const Traces traces = TRY(load_traces(trace_paths, box::attributes_wanted(map), console));
  blames.push_back(report::blame_json({map, blame_all(traces, map, false), traces.unread}));
  return blames;
}

}  // namespace

Result<FixScope> scope_of_fix(const Arguments& arguments, const box::Map& map,
                              os::Console& console) {
  if (arguments.has("BOX") && !arguments.has("--only")) {
    return Error{text::format("unexpected '{}'", arguments["BOX"]),
                 "Name boxes after --only, and give --blame once for each file."};
  }
  FixScope scope;
  const std::vector<json::Value> blames = TRY(blames_given(arguments, map, console));
  std::set<std::string> ids;
  for (const json::Value& blame : blames) {
    for (const json::Value& run : blame["runs"].items()) {
      if (run["box"].is_null()) continue;
      ids.emplace(run["box"].text());
      for (const json::Value& caller : run["callers"].items()) scope.callers.emplace(caller.text());
    }
  }
  if (!blames.empty() && ids.empty()) {
    return Error{"no box is blamed there, so there is no fix to check",
                 "Give --blame a run that failed, or name the boxes with --only."};
  }
  for (const std::string_view key : {"--only", "BOX"})
    ids.insert(arguments.values(key).begin(), arguments.values(key).end());
  for (const std::string& id : ids) scope.boxes.push_back(TRY(map.find(id)));
  return scope;
}

}  // namespace babelci::app
