#include "app/author/commands.hpp"
#include "app/author/editing.hpp"
#include "base/text.hpp"

namespace babelci::app {
namespace {

Result<Exit> run(const Arguments& arguments, io::Console& console) {
  TRY(check_texts(arguments, {"KEY", "--source"}));
  const std::string& typed = arguments["VALUE"];
  if (!text::trim(typed).empty()) TRY(check_texts(arguments, {"VALUE"}));
  const Result<json::Value> parsed = json::parse(typed);
  const author::Fact fact{arguments["KEY"], parsed ? *parsed : json::Value(typed),
                          arguments.value("--source"), arguments.has("--required")};
  return run_edit(arguments, console,
                  [&](author::Draft& draft) { return author::Edits{add_fact(draft, fact)}; });
}

constexpr Parameter parameters[] = {
    {"KEY", "The fact's id", {}, Parameter::Count::required},
    {"VALUE", "JSON if it parses, else text", {}, Parameter::Count::required},
    {"--source", "Where it was read; by default the producer's own word", "SOURCE"},
    {"--required", "The work cannot go on without it; only the owner can end it"},
    json_flag,
};

}  // namespace

constinit const Command add_fact_command{
    "add fact",
    "Record or update a fact, with its source",
    "To keep a value such as 1.10 as text, put JSON's quotes round it: '\"1.10\"'.",
    parameters,
    "babelci add fact db.engine postgres --source config/db.json --required\n"
    "babelci add fact tests '{\"passed\": 214, \"failed\": 0}' --source 'make test'",
    run};

}  // namespace babelci::app
