#include "guard/rules/packs.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/base/embedded.hpp"
#include "core/text/text.hpp"
#include "guard/rules/read_rule.hpp"
#include "guard/shell/options.hpp"

namespace babelci::guard {
namespace {

bool mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](std::string_view part) { return text.find(part) != std::string::npos; });
}

bool removes_deeply(const shell::Access& access, std::string_view /*path*/) {
  return !shell::is_read(access.use) &&
         (access.tree || (access.selection && access.use == shell::Use::removes));
}

bool changes_hooks(const shell::Access& access, std::string_view path) {
  return !shell::is_read(access.use) && mentions(path, {".git/hooks"});
}

bool may_read_secrets(const shell::Access& access, std::string_view path) {
  if (!shell::is_read(access.use)) return false;
  // A search that heeds .gitignore passes over the secrets of a well-kept project.
  if (access.selection && access.selection->among == shell::Selection::Among::all) return true;
  return access.tree || mentions(path, {"/.", ".env", "/id_", ".pem", ".key", ".p12", ".pfx",
                                        ".ppk", "credential", "service"});
}

bool may_weaken_tests(const shell::Access& access, std::string_view path) {
  if (shell::is_read(access.use) || !mentions(path, {"test", "Test", "spec", ".cy.", ".rs"})) {
    return false;
  }
  return access.use == shell::Use::removes || access.changes != nullptr;
}

constexpr Pack all_packs[] = {
    {"keep-work",
     "reset restore checkout switch clean drop clear rm remove deinit read-tree checkout-index "
     "--abort --skip",
     removes_deeply},
    {"history", "push branch update-ref filter-branch filter-repo", nullptr},
    {"git-hooks", "commit push merge pull rebase am cherry-pick revert config uninstall",
     changes_hooks},
    {"secrets", "", may_read_secrets},
    {"outside", "", removes_deeply},
    {"tests", "", may_weaken_tests}};

std::string_view text_of(const Pack& pack) {
  return embedded::file(text::format("src/guard/rules/assets/{}.json", pack.name));
}

json::Value document_of(const Pack& pack) {
  Result<json::Value> document = json::parse(text_of(pack));
  if (!document) throw std::logic_error("a pack is not JSON: " + document.error().message);
  return std::move(*document);
}

}  // namespace

bool Pack::concerns(const shell::Reading& reading, const shell::Disk& disk) const {
  const auto is_word = [&](const shell::Arg& arg) { return shell::listed(words, arg.text); };
  const auto is_path = [&](const shell::Access& access) {
    return is_cue(access, shell::normalise(access.path)) ||
           (disk.link(access.path) && is_cue(access, shell::resolve(access.path, disk)));
  };
  return std::any_of(reading.steps.begin(), reading.steps.end(), [&](const shell::Step& step) {
    const shell::Args arguments = shell::after(step.argv, 1);
    return std::any_of(arguments.begin(), arguments.end(), is_word) ||
           (is_cue != nullptr && (std::any_of(step.writes.begin(), step.writes.end(), is_path) ||
                                  std::any_of(step.reads.begin(), step.reads.end(), is_path)));
  });
}

std::string Pack::summary() const { return std::string(document_of(*this)["summary"].text()); }

std::vector<Rule> Pack::rules() const {
  const json::Value document = document_of(*this);
  Status status;
  Ids ids;
  std::vector<Rule> rules;
  for (const json::Node& node : json::Node(document, status)["rules"].items()) {
    rules.push_back(read_rule(node, ids, {}));
  }
  if (!status) throw std::logic_error("a pack is faulty at " + status.error().where);
  return rules;
}

std::span<const Pack> packs() { return all_packs; }

std::vector<std::string_view> pack_names() {
  std::vector<std::string_view> names;
  for (const Pack& pack : all_packs) names.push_back(pack.name);
  return names;
}

const Pack* find_pack(std::string_view name) {
  for (const Pack& pack : all_packs) {
    if (pack.name == name) return &pack;
  }
  return nullptr;
}

bool is_pack_rule(std::string_view id) {
  const Pack* const pack = find_pack(id.substr(0, id.find(':')));
  return pack != nullptr && !mentions(id, {"\""}) &&
         mentions(text_of(*pack), {text::format(R"("id": "{}")", id)});
}

std::vector<std::string> pack_rule_ids() {
  std::vector<std::string> ids;
  for (const Pack& pack : all_packs) {
    for (Rule& rule : pack.rules()) ids.push_back(std::move(rule.id));
  }
  return ids;
}

std::vector<Rule> rules_in_force(const Pack& pack, const Contract& contract) {
  std::vector<Rule> rules;
  for (Rule& rule : pack.rules()) {
    const Override* const change = find_id(contract.overrides, rule.id);
    if (change != nullptr && change->off) continue;
    if (change != nullptr) {
      rule.except.insert(rule.except.end(), change->except.begin(), change->except.end());
    }
    rules.push_back(std::move(rule));
  }
  return rules;
}

}  // namespace babelci::guard
