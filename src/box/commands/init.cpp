#include "box/blame/draft.hpp"
#include "box/commands/commands.hpp"
#include "box/commands/inputs.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"

namespace babelci::app {
namespace {

constexpr Parameter init_parameters[] = {
    traces_operand,
    {"--out", "Where to write; - prints it (default: .babel/boxes.json)", "FILE"},
    {"--force", "Replace a map that exists"}};

std::string summary(const box::Draft& draft, const std::string& path) {
  std::string out = text::format("Drafted {}: {} from {}.\n", text::printable(path),
                                 text::count(draft.boxes, "box", "boxes"),
                                 text::count(draft.good_runs, "good run"));
  if (draft.failed_runs > 0) {
    out += text::format("  Left out {}.\n", text::count(draft.failed_runs, "failed run"));
  }
  if (const std::size_t bare = draft.boxes - draft.boxes_with_contracts; bare > 0) {
    out += text::format("  {} no contract, so only errors can break {}.\n",
                        text::count(bare, "box has", "boxes have"), bare == 1 ? "it" : "them");
  }
  if (draft.own_schemas > 0) {
    out += text::format("  {} the schema that the model was given.\n",
                        text::count(draft.own_schemas, "tool has", "tools have"));
  }
  for (const std::string& error : draft.expected_errors) {
    out += text::format("  Expects an error that those runs survived, in {}\n",
                        text::printable(error));
  }
  for (const std::string& tool : draft.failed_tools) {
    out += text::format(
        "  The tool {} failed in those runs, and will be blamed. If that is normal, give it "
        "\"expected_errors\".\n",
        text::printable(tool));
  }
  if (draft.personal_fields > 0) {
    out += text::format("  Marked {} as personal, by name alone.\n",
                        text::count(draft.personal_fields, "field"));
  }
  return out +
         "The contracts only say what those runs showed. Read them, then fill in each box's "
         "owner,\n"
         "files and personal fields, and each scenario's goal.\n";
}

Result<Exit> run_init(const Arguments& arguments, os::Console& console) {
  const std::string path =
      arguments.value("--out").value_or(TRY(os::project_or_here()).file(box_map_name));
  const bool force = arguments.has("--force");
  if (path != "-" && !force && os::exists(path)) {
    return Error{text::format("{} exists already", path),
                 "Print the draft with `--out -`, or replace the map with --force."};
  }
  TRY(refuse_to_replace(path, arguments.values("TRACE")));
  const Traces traces =
      TRY(load_traces(arguments.values("TRACE"), box::wanted_for_draft(), console));
  const box::Draft draft = TRY(box::draft_map(traces.spans));
  const std::string text = json::pretty(draft.map, json::KeyOrder::as_written);
  if (path == "-") {
    console.out(text);
    return Exit::pass;
  }
  TRY(os::make_folders(os::parent_of(path)));
  TRY(os::write_atomically(path, text, {.overwrite = force}));
  console.out(summary(draft, path));
  return Exit::pass;
}

}  // namespace

constinit const Command box_init_command{
    "box init",
    "Draft a box map from the traces of good runs",
    "Each span name and each tool becomes a box, with a * for ids, step numbers and model names. "
    "Model calls and other clients are marked outside. With more than 20 names, spans that have no "
    "values and no kind are left out. So are runs whose root span is an error.\n"
    "A tool's input takes the tool's own schema where the trace has it. Other contracts state only "
    "types at first. After 10 calls they require the keys that were always there and rule out "
    "null, and after 30 they also claim whole numbers and a minimum of 0. An error that a good run "
    "survived becomes an expected one, unless it is a tool's. No value is copied into the map.",
    init_parameters,
    "babelci box init good.jsonl\n"
    "babelci box init monday.json tuesday.json --out -",
    run_init};

}  // namespace babelci::app
