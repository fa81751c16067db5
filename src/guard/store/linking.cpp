#include "guard/store/linking.hpp"

#include "core/os/file.hpp"
#include "guard/store/gate.hpp"

namespace babelci::app {
namespace {

Result<json::Value> contract_document(const os::Project& project) {
  if (!has_contract(project)) {
    return json::Value(json::Object{{"babel_intent", guard::contract_version}});
  }
  return TRY(Gate::open(project, project.root)).source().parse();
}

}  // namespace

Status check_rules(const os::Project& project, const std::string& constraint,
                   const guard::Prohibition& prohibition) {
  json::Value contract = TRY(contract_document(project));
  TRY(guard::add_rules(contract, constraint, prohibition));
  return {};
}

Result<std::vector<std::string>> link_rules(const os::Project& project,
                                            const std::string& constraint,
                                            const guard::Prohibition& prohibition) {
  const os::Descriptor lock = TRY(os::lock(project.path(".babel")));
  json::Value contract = TRY(contract_document(project));
  std::vector<std::string> ids = TRY(guard::add_rules(contract, constraint, prohibition));
  if (!ids.empty()) {
    TRY(os::write_atomically(project.file(contract_file),
                             json::pretty(contract, json::KeyOrder::as_written)));
  }
  return ids;
}

}  // namespace babelci::app
