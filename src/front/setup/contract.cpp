#include "front/setup/contract.hpp"

#include "core/os/path.hpp"
#include "core/os/project_files.hpp"
#include "core/os/system.hpp"
#include "guard/report/changes.hpp"
#include "guard/rules/entries.hpp"
#include "guard/store/validation.hpp"

namespace babelci::setup {
namespace {

std::string file_text(const json::Value& document) {
  return json::pretty(document, json::KeyOrder::as_written);
}

}  // namespace

Result<ContractFile> ContractFile::open(const os::Project& project) {
  ContractFile file(project);
  const std::string path = project.file(app::contract_file);
  if (os::is_absent(path)) return file;
  const app::Source source = TRY(app::load_file(path));
  const guard::Contract contract = TRY(source.parse_as(guard::read_contract));
  file.text_ = source.text;
  file.document_ = TRY(source.parse());
  std::optional<app::ProjectGuard> guarded = TRY(app::ProjectGuard::find(project, project.root));
  if (guarded && guarded->contracts().footing == guard::Footing::authorized) {
    file.authorized_ = TRY(guarded->records().authorized(contract.digest));
    return file;
  }
  if (guarded && !guarded->contracts().trusted_text.is_null()) {
    file.unauthorized_parts_ = report::contract_changes_text(
        guard::changes_between(guarded->contracts().trusted_text, file.document_));
  }
  file.unauthorized_parts_ += report::commands_text(contract);
  return file;
}

json::Value ContractFile::document() const {
  return exists() ? document_ : json::Object{{"babel_intent", guard::contract_version}};
}

Status ContractFile::check(const json::Value& next) const {
  TRY(app::validate_contract(project_, {project_.file(app::contract_file), file_text(next)}));
  return {};
}

/// The user may have thought about the preview for a long time.
Status ContractFile::expect_unchanged() const {
  const Result<app::Source> source = app::load_file(project_.file(app::contract_file));
  if ((source ? source->text : "") == text_) return {};
  return Error{.message = "it changed while setup was running",
               .hint = "Run `babelci setup` again.",
               .file = project_.file(app::contract_file)};
}

Status ContractFile::write(const json::Value& next, bool authorizes) const {
  const os::ProjectWriter writer = TRY(os::ProjectWriter::open(project_));
  TRY(expect_unchanged());
  if (next != document_) TRY(writer.write({{std::string(app::contract_file), file_text(next)}}));
  if (!authorizes && !authorized_) return {};

  const guard::Contract contract = TRY(guard::read_contract(next));
  // Assumptions that were confirmed stay as they were confirmed, even if their files have changed.
  guard::Authorized authorized = authorized_.value_or(guard::Authorized());
  authorized.digest = contract.digest;
  authorized.text = next;
  const app::RealDisk disk;
  for (const guard::Assumption& assumption : contract.assumptions) {
    if (authorized_) break;
    const shell::Surroundings around{project_.root, project_.root,
                                     os::environment("HOME").value_or(""), disk};
    authorized.assumptions[assumption.id] =
        app::digest_of(TRY(app::watched_files(assumption.watch, around)));
  }
  const os::Memory memory(project_);
  TRY(TRY(app::Journal::write(memory)).record(guard::entry::authorized(authorized)));
  return app::forget_heads_contract(memory);
}

Status ContractFile::end() const {
  const os::ProjectWriter writer = TRY(os::ProjectWriter::open(project_));
  TRY(expect_unchanged());
  const os::Memory memory(project_);
  TRY(TRY(app::Journal::write(memory)).record(guard::entry::ended()));
  TRY(app::forget_heads_contract(memory));
  return writer.write({{std::string(app::contract_file), std::nullopt}});
}

}  // namespace babelci::setup
