#include "guard/store/linking.hpp"

#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "guard/rules/contract_changes.hpp"
#include "guard/rules/entries.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::app {
namespace {

using guard::Footing;

os::FileEdit as_file(const json::Value& text) {
  return {std::string(contract_file), json::pretty(text, json::KeyOrder::as_written)};
}

/// The authorization of `digest`, assumptions and all, for another text.
Result<guard::Authorized> carried(ProjectGuard& project, const std::string& digest,
                                  json::Value text) {
  guard::Authorized authorized =
      TRY(project.records().authorized(digest)).value_or(guard::Authorized());
  authorized.digest = TRY(guard::read_contract(text)).digest;
  authorized.text = std::move(text);
  return authorized;
}

std::string rules_text(const std::vector<std::string>& ids) {
  return text::format("{} {}", ids.size() == 1 ? "rule" : "rules", text::join(ids, ", "));
}

/// `remove` edits a contract's text, and gives the ids that it has ended for `name`.
Result<ContractEdit> remove_with(
    const os::Project& project, const std::string& name,
    const std::function<std::vector<std::string>(json::Value&)>& remove) {
  ContractEdit edit;
  std::optional<ProjectGuard> found =
      TRY(ProjectGuard::find(project, project.root, Concern::enclosing));
  if (!found) return edit;
  const Contracts& contracts = found->contracts();
  if (contracts.damage) {
    edit.notes.push_back(
        text::format("{} cannot be read, so take any rule for {} out of it by hand.",
                     project.file(contract_file), name));
  }
  if (contracts.on_disk) {
    json::Value text = TRY(contracts.source.parse());
    edit.rules = remove(text);
    if (!edit.rules.empty()) {
      edit.file = as_file(text);
      edit.notes.push_back(
          text::format("Removed {} from {}.", rules_text(edit.rules), project.file(contract_file)));
      if (contracts.footing == Footing::authorized)
        edit.authorized = TRY(carried(*found, contracts.on_disk->digest, std::move(text)));
    }
  }

  json::Value trusted = contracts.trusted_text;
  const std::vector<std::string> also_ended = remove(trusted);
  if (also_ended.empty()) return edit;
  if (edit.rules.empty()) edit.rules = also_ended;
  if (contracts.trusted_is_authorized) {
    edit.authorized = TRY(carried(*found, TRY(guard::read_contract(contracts.trusted_text)).digest,
                                  std::move(trusted)));
  } else {
    edit.notes.emplace_back(
        "HEAD's rulebook stays in force until you commit this, or run `babelci guard authorize`.");
  }
  return edit;
}

}  // namespace

Result<ContractEdit> add_rules_for(const os::Project& project, const std::string& constraint,
                                   const guard::Prohibition& prohibition) {
  std::optional<ProjectGuard> found = TRY(ProjectGuard::find(project, project.root));
  json::Value text = json::Object{{"babel_intent", guard::contract_version}};
  if (found && found->contracts().damage) return *found->contracts().damage;
  if (found && found->contracts().on_disk) text = TRY(found->contracts().source.parse());

  const json::Value before = text;
  ContractEdit edit{TRY(guard::add_rules(text, constraint, prohibition))};
  if (text == before) return edit;
  edit.file = as_file(text);
  edit.notes.push_back(edit.rules.empty() ? text::format("Changed {}.", project.file(contract_file))
                                          : text::format("Added {} to {}.", rules_text(edit.rules),
                                                         project.file(contract_file)));
  if (text["babel_intent"].text() != guard::contract_version) {
    edit.notes.emplace_back(
        "The guard blocks everything until the owner runs `babelci guard authorize`.");
  } else if (found && found->contracts().footing == Footing::authorized) {
    edit.authorized = TRY(carried(*found, found->contract().digest, std::move(text)));
  }
  return edit;
}

Result<ContractEdit> remove_rules_for(const os::Project& project, const std::string& constraint) {
  return remove_with(project, constraint,
                     [&](json::Value& text) { return guard::remove_rules_of(text, constraint); });
}

Result<std::optional<ContractEdit>> retire_rule(const os::Project& project, const std::string& id,
                                                const std::string& reason) {
  const os::ProjectWriter writer = TRY(os::ProjectWriter::open(project));
  ContractEdit edit = TRY(remove_with(project, id, [&](json::Value& text) {
    return guard::end_rule(text, id, reason) ? std::vector{id} : std::vector<std::string>();
  }));
  if (edit.rules.empty()) return std::optional<ContractEdit>();
  TRY(carry_authorization(project, edit));
  if (edit.file) {
    TRY(writer.write({*edit.file}));
    edit.notes.front() = text::format("Changed {}.", project.file(contract_file));
  }
  return std::optional(std::move(edit));
}

Status carry_authorization(const os::Project& project, const ContractEdit& edit) {
  if (!edit.authorized) return {};
  return TRY(Journal::write(os::Memory(project)))
      .record(guard::entry::authorized(*edit.authorized));
}

Status check_contract(const json::Value& document) {
  TRY(guard::read_contract(document));
  return {};
}

}  // namespace babelci::app
