#include "core/command/values.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/editing.hpp"
#include "handoff/model/claim.hpp"

namespace babelci::app {
namespace {

Result<Exit> run_add_fact(const Arguments& arguments, os::Console& console) {
  TRY(check_texts(arguments, {"KEY", "--source"}));
  const std::string& typed = arguments["VALUE"];
  if (!text::trim(typed).empty()) TRY(check_texts(arguments, {"VALUE"}));
  const Result<json::Value> parsed = json::parse(typed);
  author::Fact fact{arguments["KEY"], parsed ? *parsed : json::Value(typed),
                    arguments.value("--source"), arguments.has("--required")};
  if (const auto basis = arguments.value("--basis")) {
    fact.basis = basis_names[TRY(name_index("--basis", *basis, basis_names))];
  }
  if (const auto score = arguments.value("--score")) {
    fact.score = number_in(*score, 0, 1);
    if (!fact.score) return refusal("--score", *score, "Give a number from 0 to 1, such as 0.7.");
  }
  return run_edit(arguments, console,
                  [&](author::Draft& draft) { return author::Edits{add_fact(draft, fact)}; });
}

constexpr Parameter add_fact_parameters[] = {
    {"KEY", "The fact's id", {}, Parameter::Count::required},
    {"VALUE", "JSON if it parses, else text", {}, Parameter::Count::required},
    {"--source", "Where it was read; by default the producer's own word", "SOURCE"},
    {"--required", "The work cannot go on without it; only the owner can end it"},
    {"--basis", "What it rests on, such as speculation, reported or verified-data", "BASIS"},
    {"--score", "How sure you are, from 0 to 1", "SCORE"},
    json_flag,
};

}  // namespace

constinit const Command add_fact_command{
    "add fact",
    "Record or update a fact, with its source",
    "To keep a value such as 1.10 as text, put JSON's quotes round it: '\"1.10\"'.\n"
    "With --basis or --score it is a claim: brief shows how sure you were, and diff asks for "
    "review when that rises with no new source. The bases are verified-data, derived, reported, "
    "pattern-match, speculation and unknown.\n"
    "A new value never keeps the old value's source. A claim keeps its basis, score and source "
    "until you give new ones or its value changes. The bases rank in the order above, and the last "
    "two are level.",
    add_fact_parameters,
    "babelci add fact db.engine postgres --source config/db.json --required\n"
    "babelci add fact tests '{\"passed\": 214, \"failed\": 0}' --source 'make test'\n"
    "babelci add fact leak.cause 'the image cache' --basis speculation --score 0.4",
    run_add_fact};

}  // namespace babelci::app
