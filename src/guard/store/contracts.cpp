#include "guard/store/contracts.hpp"

#include "core/base/try.hpp"
#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"

namespace babelci::app {
namespace {

using guard::AuthorityFacts;

constexpr std::string_view heads_copy = "contract-at-head.json";
constexpr const char* contract_in_git = "./.babel/intent.json";

/// The version that a text claims, even amid conflict markers.
std::optional<guard::Version> version_claimed(std::string_view text) {
  const std::size_t key = text.find("\"babel_intent\"");
  if (key == std::string_view::npos) return std::nullopt;
  const std::size_t value = text.find_first_of("0123456789", key);
  if (value == std::string_view::npos || text.substr(value, 3) != guard::version_names[1])
    return std::nullopt;
  return guard::Version::v0_2;
}

json::Value parsed_or_null(const Result<std::string>& bytes) {
  const Result<std::string> text = bytes ? json::decode(*bytes) : bytes;
  Result<json::Value> value = text ? json::parse(*text) : text.error();
  return value ? *std::move(value) : json::Value();
}

json::Value text_at_head(const os::Project& project, const os::Memory& memory,
                         const Contracts& contracts) {
  json::Value kept = parsed_or_null(os::read_file(memory.shared(heads_copy)));
  const bool is_there = contracts.on_disk || contracts.damage;
  if (!memory.checkout() || !is_there ||
      (contracts.on_disk && kept == parsed_or_null(contracts.source.text)))
    return kept;
  json::Value committed = parsed_or_null(
      os::Git(project.root).run({"cat-file", "blob", std::string("HEAD:") + contract_in_git}));
  return committed.is_null() ? kept : committed;
}

bool is_older_branch(const os::Project& project) {
  const os::Git git(project.root);
  const auto ever_had_it = [&](const char* history) {
    return !git.ask({"rev-list", "-1", history, "--", contract_in_git}).value_or("").empty();
  };
  return !ever_had_it("HEAD") && ever_had_it("--all");
}

AuthorityFacts read_file(const os::Project& project, Contracts& contracts) {
  const std::string path = project.file(contract_file);
  Result<Source> source = load_file(path);
  if (!source && os::is_absent(path)) return {};
  Result<guard::Contract> contract =
      source ? source->parse_as(guard::read_contract) : source.error();
  if (source) contracts.source = *std::move(source);
  if (!contract) {
    contracts.damage = contract.error();
    return {AuthorityFacts::File::unreadable, version_claimed(contracts.source.text)};
  }
  contracts.on_disk = *std::move(contract);
  return {AuthorityFacts::File::readable, contracts.on_disk->version};
}

}  // namespace

Result<Contracts> load_contracts(const os::Project& project, const os::Memory& memory,
                                 const guard::Records& records, bool may_lock_out) {
  Contracts contracts;
  AuthorityFacts facts = read_file(project, contracts);
  facts.may_lock_out = may_lock_out;
  std::optional<guard::Authorized> last = TRY(records.last_authorized());
  if (contracts.on_disk) {
    const std::string& digest = contracts.on_disk->digest;
    facts.is_authorized =
        (last && last->digest == digest) || TRY(records.authorized(digest)).has_value();
  }
  if (!facts.is_authorized) {
    if (last) last = TRY(records.authorized(last->digest));
    contracts.trusted_is_authorized = last && !last->text.is_null();
    contracts.trusted_text =
        contracts.trusted_is_authorized ? last->text : text_at_head(project, memory, contracts);
    if (Result<guard::Contract> trusted = guard::read_contract(contracts.trusted_text))
      contracts.trusted = *std::move(trusted);

    // Only release 0.3.0 authorized without keeping the text, and it knew only version 0.1.
    if (last && !contracts.trusted_is_authorized) facts.trusted = guard::Version::v0_1;
    if (contracts.trusted) facts.trusted = contracts.trusted->version;
    facts.trusted_has_text = contracts.trusted.has_value();
    facts.is_older_branch = facts.file == AuthorityFacts::File::absent &&
                            facts.trusted == guard::Version::v0_1 && memory.checkout() &&
                            is_older_branch(project);
  }
  contracts.footing = guard::footing_of(facts);
  return contracts;
}

void remember_heads_contract(const os::Memory& memory, const Contracts& contracts) {
  if (!contracts.trusted || contracts.trusted_is_authorized ||
      contracts.trusted->version != guard::Version::v0_2)
    return;
  const std::string path = memory.shared(heads_copy);
  if (parsed_or_null(os::read_file(path)) == contracts.trusted_text) return;
  // Without the copy, git is only asked again.
  if (memory.create())
    static_cast<void>(os::write_atomically(path, json::pretty(contracts.trusted_text)));
}

Status forget_heads_contract(const os::Memory& memory) {
  return os::remove_file(memory.shared(heads_copy));
}

}  // namespace babelci::app
