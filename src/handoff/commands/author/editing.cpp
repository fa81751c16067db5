#include "handoff/commands/author/editing.hpp"

#include "core/command/output.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "handoff/model/items.hpp"
#include "handoff/store/prompt_rules.hpp"

namespace babelci::app {
namespace {

Result<author::Draft> load_draft(const os::Project& project) {
  const Source source = TRY(load_project_handoff(project));
  author::Draft draft{TRY(source.place(parse_handoff(source.text))), {}, {}};
  if (const std::optional<Source> owners = TRY(load_if_present(project, expectation_file))) {
    draft.expectation_document = TRY(owners->parse());
    draft.expectation = TRY(owners->place(read_expectation(draft.expectation_document)));
  }
  return draft;
}

/// A rule from a prompt that an edit has ended must not come back.
Status forget_ended_rules(const os::Project& project, const author::Draft& before,
                          const author::Draft& after) {
  const auto is_over = [&](const author::PromptRule& rule) {
    return has_ended(rule, &after.expectation) ||
           (find_id(before.handoff.retained_constraints, rule.id) != nullptr &&
            find_id(after.handoff.retained_constraints, rule.id) == nullptr);
  };
  const Result<std::vector<author::PromptRule>> rules = prompt_rules(project);
  if (!rules || std::none_of(rules->begin(), rules->end(), is_over)) return {};
  return update_prompt_rules(project, [&](auto& all) { std::erase_if(all, is_over); });
}

std::vector<std::string> rejections_in(const os::Project& project) {
  Policy policy;
  if (!policy.load(project) || policy.options().attestation == nullptr) return {};
  return policy.options().attestation->findings;
}

std::string edit_line(const author::Edit& edit) {
  std::string line = edit.action == "unchanged"
                         ? text::format("Nothing to change for {} {}", edit.kind, edit.id)
                         : text::format("{} {} {}", edit.action, edit.kind, edit.id);
  if (line[0] >= 'a') line[0] = static_cast<char>(line[0] - 'a' + 'A');
  return text::printable(edit.note.empty() ? line : text::format("{} ({})", line, edit.note)) +
         ".\n";
}

json::Value edits_json(const Edited& edited) {
  json::Array edits;
  for (const author::Edit& edit : edited.edits) {
    edits.emplace_back(json::Object{
        {"action", edit.action}, {"kind", edit.kind}, {"id", edit.id}, {"note", edit.note}});
  }
  json::Value refusal;
  if (edited.refusal)
    refusal = json::Object{{"message", describe(*edited.refusal)}, {"hint", edited.refusal->hint}};
  return json::Object{
      {"schema", "babel-edit/0.1"},
      {"changed", edited.changed},
      {"id", edited.edits.size() == 1 ? json::Value(edited.edits[0].id) : json::Value()},
      {"edits", edits},
      {"notes", edited.notes},
      {"refusal", refusal}};
}

}  // namespace

Result<Edited> edit_project(const os::Project& project, const Editor& editor,
                            const ContractEditor& contract_editor) {
  const os::ProjectWriter writer = TRY(os::ProjectWriter::open(project));
  const author::Draft before = TRY(load_draft(project));
  if (std::optional<Error> refusal = author::refuse_broken_seal(before.handoff)) {
    refusal->file = project.file(handoff_file);
    return Edited{.refusal = refusal};
  }
  author::Draft after = before;
  Edited edited{TRY(editor(after))};
  for (const author::Edit& edit : edited.edits) {
    if (edit.refusal) return Edited{.refusal = edit.refusal};
  }
  const bool owner_edited = after.expectation_document != before.expectation_document;
  if (owner_edited) after.expectation = TRY(read_expectation(after.expectation_document));
  const author::Finished finished = TRY(author::finish(before, after));
  if (finished.refusal) return Edited{.refusal = finished.refusal};

  const ContractEdit contract =
      contract_editor ? TRY(contract_editor(edited.edits)) : ContractEdit();

  std::vector<os::FileEdit> files;
  if (owner_edited)
    files.push_back({std::string(expectation_file), json::pretty(after.expectation_document)});
  if (finished.changed)
    files.push_back({std::string(handoff_file), json::pretty(to_json(finished.handoff))});
  if (contract.file) files.push_back(*contract.file);
  edited.changed = !files.empty();
  edited.notes = finished.notes;
  if (const std::string receipt = project.file(receipt_file);
      finished.changed && os::exists(receipt)) {
    files.push_back({std::string(receipt_file), std::nullopt});
    edited.notes.push_back(text::format(
        "{} spoke for the old handoff, and was removed. `babelci attest` makes a new one.",
        receipt));
    for (const std::string& finding : rejections_in(project))
      edited.notes.push_back("It had rejected " + finding);
  }
  edited.notes.insert(edited.notes.end(), contract.notes.begin(), contract.notes.end());

  TRY(carry_authorization(project, contract));
  TRY(writer.write(files));
  TRY(forget_ended_rules(project, before, after));
  return edited;
}

Result<Exit> report_edits(const Edited& edited, const Arguments& arguments, os::Console& console) {
  const auto text = [&](const report::Style& /*style*/) {
    std::string out;
    for (const author::Edit& edit : edited.edits) out += edit_line(edit);
    for (const std::string& note : edited.notes) out += text::wrap(text::printable(note), "");
    return out;
  };
  TRY(show({text, [&] { return edits_json(edited); }}, arguments, console));
  if (edited.refusal) console.error(*edited.refusal);
  return edited.refusal ? Exit::fail : Exit::pass;
}

Result<Exit> run_edit(const Arguments& arguments, os::Console& console, const Editor& editor) {
  return report_edits(TRY(edit_project(TRY(os::require_project()), editor)), arguments, console);
}

Status check_texts(const Arguments& arguments, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    for (const std::string& value : arguments.values(key)) {
      if (text::trim(value).empty())
        return Error{text::format("{} is empty", key), "Give it some text."};
      if (utf8::find_invalid(value) != std::string::npos) {
        return Error{text::format("{} is not valid UTF-8", key),
                     "Convert the text, or use a UTF-8 locale."};
      }
    }
  }
  return {};
}

}  // namespace babelci::app
