#include "handoff/commands/author/merged_project.hpp"

#include <algorithm>

#include "core/os/git.hpp"
#include "core/text/text.hpp"
#include "handoff/world/world.hpp"

namespace babelci::app {
namespace {

/// Where git keeps the two sides: in the index for a file in conflict, and otherwise in commits.
constexpr const char* side_names[] = {":2",         ":3",          "HEAD",
                                      "MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD"};

Result<Source> file_after(const MergedProject& merged, std::string_view name) {
  for (const os::FileEdit& file : merged.files) {
    if (file.name == name) return Source{file.name, file.bytes.value_or("")};
  }
  return load_file(merged.project.file(name));
}

void replace_file(MergedProject& merged, os::FileEdit edit) {
  std::erase_if(merged.files, [&](const os::FileEdit& file) { return file.name == edit.name; });
  merged.files.push_back(std::move(edit));
}

Status keep_pinned(MergedProject& merged, Handoff& handoff, const Expectation& pins) {
  const author::Draft before{handoff, pins, {}};
  author::Draft draft = before;
  std::vector<std::string> notes;
  for (const char* const side : side_names) {
    const Result<std::string> bytes =
        os::Git(merged.project.root)
            .run({"cat-file", "blob", text::format("{}:./.babel/{}", side, handoff_file)});
    const Result<Source> source = bytes ? decode_source(side, *bytes) : bytes.error();
    const Result<Handoff> other = source ? parse_handoff(source->text) : source.error();
    if (!other) continue;
    for (const Item& item : restore_pinned_items(draft, *other)) {
      notes.push_back(text::format(
          "The {} stays as it was pinned. Only the owner ends it, with `babelci retire`.",
          item.label()));
    }
  }
  const author::Finished finished = TRY(author::finish(before, draft));
  if (!finished.changed || finished.refusal) return {};
  handoff = finished.handoff;
  replace_file(merged, {std::string(handoff_file), json::pretty(to_json(handoff))});
  merged.edited.notes.insert(merged.edited.notes.end(), notes.begin(), notes.end());
  return {};
}

void drop_outdated_receipt(MergedProject& merged, const Handoff& handoff, Policy& policy) {
  const Result<Source> receipt = file_after(merged, receipt_file);
  if (!receipt || !policy.set_receipt(*receipt)) return;
  const Attestation& attestation = *policy.options().attestation;
  // One that no trusted key signed shows no digest, and is for verify to refuse.
  if (attestation.handoff_digest.empty() ||
      attestation.handoff_digest == world::handoff_digest(handoff))
    return;
  replace_file(merged, {std::string(receipt_file), std::nullopt});
  Edited& edited = merged.edited;
  std::erase_if(edited.edits, [](const author::Edit& edit) { return edit.id == "receipt"; });
  edited.edits.push_back({"removed", "the", "receipt"});
  std::erase(edited.notes, receipt_note);
  edited.notes.emplace_back(receipt_note);
  for (const std::string& finding : attestation.findings)
    edited.notes.push_back("It had rejected " + finding);
}

}  // namespace

Status reconcile(MergedProject& merged) {
  const Result<Source> source = file_after(merged, handoff_file);
  Result<Handoff> handoff = source ? parse_handoff(source->text) : source.error();
  if (!handoff || author::refuse_broken_seal(*handoff)) return {};
  Policy policy;
  if (const Result<Source> pins = file_after(merged, expectation_file);
      pins && policy.set_expectation(*pins))
    TRY(keep_pinned(merged, *handoff, *policy.expectation()));
  drop_outdated_receipt(merged, *handoff, policy);
  return {};
}

}  // namespace babelci::app
