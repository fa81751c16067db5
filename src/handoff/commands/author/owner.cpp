// The owner's commands: pin and retire.

#include "handoff/author/owner.hpp"

#include <algorithm>

#include "core/crypto/ed25519.hpp"
#include "core/os/memory.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/attest/probe.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/editing.hpp"
#include "handoff/history/log.hpp"
#include "handoff/model/items.hpp"
#include "handoff/store/prompt_rules.hpp"
#include "handoff/store/versions.hpp"

namespace babelci::app {
namespace {

using author::Draft;
using author::Edits;

/// The probe that the options describe, if they describe one.
Result<std::optional<Probe>> probe_of(const Arguments& arguments, const os::Project& project) {
  const auto timeout = TRY(arguments.integer("--timeout", 1, 86'400));
  Probe probe{.pointer = arguments.value("--pointer"),
              .regex = arguments.value("--regex"),
              .timeout_s = timeout};
  if (const auto command = arguments.value("--run")) probe.run = {"sh", "-c", *command};
  if (const auto file = arguments.value("--file")) {
    probe.file = file->starts_with('/') ? *file : os::relative_to(os::resolve(*file), project.root);
  }
  if (probe == Probe()) return std::optional<Probe>();
  const int ways = (probe.pointer ? 1 : 0) + (probe.regex ? 1 : 0) + (probe.run.empty() ? 0 : 1);
  if (ways != 1 || probe.file.has_value() != probe.run.empty()) {
    return Error{"a probe needs exactly one way to look",
                 "Give --file with --pointer, --file with --regex, or --run."};
  }
  if (arguments.values("ID").size() + (arguments.has("--name") ? 1 : 0) != 1) {
    return Error{"a probe is for one fact, or stands alone under a name",
                 "Give one fact's ID, or --name NAME."};
  }
  probe.id = arguments.value("--name");
  TRY(attest::check_probe(probe));
  return std::optional(probe);
}

Result<std::optional<TrustedKey>> key_of(const Arguments& arguments, os::Console& console) {
  const std::optional<std::string> path = arguments.value("--trust");
  if (!path) return std::optional<TrustedKey>();
  const Source source = TRY(load(*path, console));
  const crypto::PublicKey key = TRY(source.place(crypto::PublicKey::from_pem(source.text)));
  const std::string file_name = path->substr(path->rfind('/') + 1);
  return std::optional(TrustedKey{
      arguments.value("--name").value_or(file_name.substr(0, file_name.rfind(".pub"))), key.pem()});
}

Result<Exit> run_pin(const Arguments& arguments, os::Console& console) {
  TRY(check_texts(arguments, {"--name", "--run", "--regex", "--file"}));
  const os::Project project = TRY(os::require_project());
  std::optional<Probe> probe = TRY(probe_of(arguments, project));
  const std::optional<TrustedKey> key = TRY(key_of(arguments, console));
  const std::vector<Layer> required = TRY(required_layers(arguments));
  if (arguments.has("--name") && !probe && !key) {
    return Error{"--name names a probe or a key", "Add --run, --file or --trust."};
  }

  Edited edited = TRY(edit_project(project, [&](Draft& draft) -> Result<Edits> {
    std::vector<Item> items;
    for (const std::string& typed : arguments.values("ID")) {
      items.push_back(TRY(author::find_item(draft.handoff, draft.expectation, typed)));
    }
    if (probe && !items.empty()) {
      if (items[0].kind != ItemKind::fact) {
        return Error{items[0].label() + " has no value to probe",
                     "Name a fact, or use --name NAME."};
      }
      probe->object_id = items[0].id;
    }
    if (items.empty() && !probe && !key && required.empty())
      items = author::usual_pins(draft.handoff);
    Edits edits = pin(draft, items);
    if (probe) edits.push_back(pin_probe(draft, *probe));
    if (key) edits.push_back(pin_key(draft, *key));
    for (const Layer layer : required) edits.push_back(pin_layer(draft, layer));
    return edits;
  }));
  if (edited.edits.empty() && !edited.refusal) {
    edited.notes.emplace_back(
        "There is no MUST or required fact to pin. Add one with `babelci add must TEXT`.");
  }
  return report_edits(edited, arguments, console);
}

/// An item that an earlier commit lost, which the owner may let go instead of restoring it.
std::optional<Item> lost_item(const os::Project& project, const std::string& id) {
  Result<Versions> versions = Versions::open(project);
  if (!versions) return std::nullopt;
  const Result<history::Log> log = history::make_log(*versions, history::working_tree, id);
  if (!log) return std::nullopt;
  for (const history::ItemLog& item : log->items) {
    if (item.blamed() != nullptr) return item.item;
  }
  return std::nullopt;
}

bool is_prompt_rule(const os::Project& project, const std::string& id) {
  const Result<std::vector<author::PromptRule>> rules = prompt_rules(project);
  return rules &&
         std::any_of(rules->begin(), rules->end(), [&](const auto& rule) { return rule.id == id; });
}

Result<Edits> retire_named(Draft& draft, const os::Project& project, const Retirement& asked) {
  const Result<Item> item = author::find_item(draft.handoff, draft.expectation, asked.id);
  if (item) return Edits{retire(draft, *item, asked.reason, asked.by)};
  if (std::optional<author::Edit> edit = retire_setting(draft, asked)) return Edits{*edit};
  const std::optional<Item> lost = is_prompt_rule(project, asked.id)
                                       ? Item{ItemKind::constraint, asked.id}
                                       : lost_item(project, asked.id);
  if (lost) return Edits{retire(draft, *lost, asked.reason, asked.by)};
  // A merge can bring in a rule that another branch wrote for it.
  if (find_id(draft.expectation.retired_constraints, asked.id) != nullptr &&
      TRY(remove_rules_for(project, asked.id)).file)
    return Edits{{"retired", std::string(name_of(ItemKind::constraint)), asked.id}};
  Error error = item.error();
  if (os::exists(project.file("intent.json")))
    error.hint += " `babelci guard rules` lists the rules in force.";
  return error;
}

Result<Exit> run_retire(const Arguments& arguments, os::Console& console) {
  TRY(check_texts(arguments, {"ID", "--reason", "--by"}));
  const os::Project project = TRY(os::require_known_project());
  const Retirement asked{arguments["ID"], arguments["--reason"], arguments.value("--by")};
  if (!os::exists(project.file(handoff_file)) && is_prompt_rule(project, asked.id)) {
    TRY(update_prompt_rules(project, [&](auto& rules) {
      std::erase_if(rules, [&](const auto& rule) { return rule.id == asked.id; });
    }));
    return report_edits({.edits = {{"retired", "constraint", asked.id}}, .changed = true},
                        arguments, console);
  }
  const auto editor = [&](Draft& draft) { return retire_named(draft, project, asked); };
  const auto end_rules = [&](const Edits& edits) {
    const bool is_constraint = edits.at(0).kind == name_of(ItemKind::constraint);
    return is_constraint ? remove_rules_for(project, edits[0].id) : ContractEdit();
  };
  Result<Edited> edited = edit_project(project, editor, end_rules);
  // An item of the handoff goes before a rule of the same name.
  if (!edited && os::is_folder(project.path(".babel"))) {
    if (const auto rule = TRY(retire_rule(project, asked.id, asked.reason))) {
      edited = Edited{{{"retired", "rule", asked.id}}, rule->notes, true};
    }
  }
  return report_edits(TRY(std::move(edited)), arguments, console);
}

constexpr Parameter pin_parameters[] = {
    {"ID", "Items to pin; by default every MUST and required fact", {}, Parameter::Count::any},
    {"--file", "Probe: a file that holds the fact", "FILE"},
    {"--pointer", "Probe: the fact's JSON Pointer in that file", "POINTER"},
    {"--regex", "Probe: a pattern whose first group is the fact", "REGEX"},
    {"--run", "Probe: a shell command that prints the fact or, with --name, must exit 0", "TEXT"},
    {"--timeout", "Probe: seconds that the command may take; by default 60", "SECONDS"},
    {"--trust", "Trust receipts that this public key signed", "KEY.pub"},
    {"--name", "The name of the key, or of a probe that is for no fact", "NAME"},
    require_option,
    json_flag,
};

constexpr Parameter retire_parameters[] = {
    {"ID",
     "An item; a rule or a pack of the guard; a probe, a trusted key or a required layer; or "
     "producer, consumer or parent_checkpoint_id",
     {},
     Parameter::Count::required},
    {"--reason", "Why it ends", "TEXT", Parameter::Count::required},
    {"--by", "Who decided", "NAME"},
    json_flag,
};

}  // namespace

constinit const Command pin_command{
    "pin",
    "For the owner: write what must survive into the expectation",
    "Verify fails from then on if a pinned item is lost, reworded or weakened. It also adds the "
    "probes and trusted keys that `babelci attest` uses.",
    pin_parameters,
    "babelci pin\n"
    "babelci pin db.engine --file config.json --pointer /db/engine\n"
    "babelci pin --name tests --run 'make test' --timeout 600\n"
    "babelci pin --trust ci.pub --require 'external truth'",
    run_pin};

constinit const Command retire_command{
    "retire",
    "For the owner: end a MUST, a required fact, a pin or a rule",
    "The item leaves the handoff and the pins, and the expectation records why. The rules that "
    "enforce it leave the rulebook, which stays authorized. `babelci check` then asks for a review "
    "instead of refusing.\n"
    "The format cannot remove a decision, so retiring one adds another that supersedes it.",
    retire_parameters,
    "babelci retire C1 --reason 'The migration is over.'\n"
    "babelci retire secrets:env --reason 'It holds no secrets.'",
    run_retire};

}  // namespace babelci::app
