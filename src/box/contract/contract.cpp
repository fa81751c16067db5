#include "box/contract/contract.hpp"

#include "box/contract/evaluate.hpp"
#include "core/base/try.hpp"

namespace babelci::box {

struct Contract::Compiled {
  json::Value source;
  std::shared_ptr<const std::string> text;
  SchemaGraph graph{};  ///< Points into `source`.
};

Result<Contract> Contract::compile(const json::Value& schema, const std::string& path) {
  const auto compiled = std::make_shared<Compiled>(
      Compiled{schema, std::make_shared<const std::string>(json::compact(schema))});
  compiled->graph = TRY(read_schema(compiled->source, path));
  Contract contract;
  contract.compiled_ = compiled;
  return contract;
}

Finding Contract::check(const json::Value& value, const StandIns& stand_ins) const {
  return evaluate(compiled_->graph, value, stand_ins);
}

const json::Value& Contract::schema() const { return compiled_->source; }
const std::shared_ptr<const std::string>& Contract::text() const { return compiled_->text; }
bool Contract::constrains() const { return !compiled_->graph.schemas[0].keywords.empty(); }

}  // namespace babelci::box
