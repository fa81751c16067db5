#include "box/contract/contract.hpp"
#include "box/contract/pointer.hpp"
#include "box/report/typescript.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {

/// The input is a list: a schema, then values.
void try_schema(std::string_view bytes) {
  const Result<json::Value> input = json::parse(bytes);
  if (!input || input->items().empty()) return;
  const json::Value& schema = input->items()[0];
  const Result<box::Contract> contract = box::Contract::compile(schema, "$");
  if (!contract) return;
  require(!box::typescript_type(schema).empty(), "it has a type");
  for (const json::Value& value : input->items()) {
    const box::Finding finding = contract->check(value);
    if (finding.fit != box::Fit::violated) continue;
    require(box::keys_to(value, finding.culprit).has_value(), "the culprit is a part of the value");
    require(!finding.expected.empty(), "a violation says what was expected");
  }
}

}  // namespace babelci::fuzz
