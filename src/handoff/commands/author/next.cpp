#include "babelci/seal.hpp"
#include "core/text/text.hpp"
#include "handoff/author/checkpoints.hpp"
#include "handoff/author/owner.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/editing.hpp"
#include "handoff/store/artifact.hpp"

namespace babelci::app {
namespace {

using author::Edit;
using author::Edits;

/// Receipts and authorities are left out: `next` drops them, and refreshing the files is often the
/// very cure for a rejection.
std::optional<Edit> refuse_failing(const author::Draft& draft) {
  const Verification result =
      verify(HandoffReading{draft.handoff, {}}, {.expectation = &draft.expectation});
  for (const LayerReport& report : result.layers) {
    for (const Finding& finding : report.findings) {
      const CodeInfo& code = info(finding.code);
      if (code.severity != Severity::fail || report.layer == Layer::external_truth ||
          finding.code == Code::authority_commitment_mismatch) {
        continue;
      }
      return Edit::refused(
          text::format("a failing handoff is not handed on. {}: {}", code.name, finding.detail),
          std::string(code.cure));
    }
  }
  return std::nullopt;
}

Status refresh_files(author::Draft& draft, const os::Project& project, os::Console& console,
                     Edits& edits) {
  for (Artifact& artifact : draft.handoff.artifacts) {
    const Result<ArtifactDigests> digest = hash_listed_file(project.root, artifact.path, console);
    if (!digest) {
      return Error{digest.error().message,
                   text::format("The handoff lists it. Put it back, or run `babelci drop {}`.",
                                text::shell_word(artifact.path))};
    }
    if (artifact.digest != digest->as_committed)
      edits.push_back({"refreshed", "file", artifact.path});
    artifact.digest = digest->as_committed;
  }
  return {};
}

Result<Edits> advance(author::Draft& draft, const os::Project& project, const Arguments& arguments,
                      os::Console& console) {
  Edits edits;
  if (const std::optional<std::string> task = arguments.value("--new-task")) {
    if (*task == draft.handoff.task.task_id) {
      return Edits{Edit::refused(text::format("the task is '{}' already", *task),
                                 "Give the new task another id.")};
    }
    start_task(draft, {*task, arguments.value("--title")});
    draft.handoff = TRY(seal(std::move(draft.handoff)));
    draft.expectation = TRY(read_expectation(draft.expectation_document));
    edits.push_back({"started", "task", *task, "only the constraints and their pins were kept"});
  }
  if (std::optional<Edit> refusal = refuse_failing(draft)) return Edits{*refusal};
  TRY(refresh_files(draft, project, console, edits));

  Handoff& handoff = draft.handoff;
  if (!handoff.consumer) handoff.consumer = handoff.producer;
  const CarryOptions options{
      .checkpoint_id = author::next_checkpoint(handoff.checkpoint.checkpoint_id),
      .consumer = arguments.value("--to"),
      .summary = arguments.value("--summary")};
  handoff = TRY(carry(std::move(handoff), options));
  edits.push_back({"sealed", "checkpoint", options.checkpoint_id,
                   text::format("from {}{}{}", handoff.producer.agent,
                                options.consumer ? " to " : "", options.consumer.value_or(""))});
  return edits;
}

Result<Exit> run_next(const Arguments& arguments, os::Console& console) {
  TRY(check_texts(arguments, {"--summary", "--to", "--new-task", "--title"}));
  if (arguments.has("--title") && !arguments.has("--new-task")) {
    return Error{"--title names a new task", "Add --new-task ID."};
  }
  const os::Project project = TRY(os::require_project());
  const auto editor = [&](author::Draft& draft) {
    return advance(draft, project, arguments, console);
  };
  return report_edits(TRY(edit_project(project, editor)), arguments, console);
}

constexpr Parameter next_parameters[] = {
    {"--summary", "Where the work stands; the old summary is never carried", "TEXT"},
    {"--to", "Who takes over", "AGENT"},
    {"--new-task", "For the owner: start another task, keeping only the constraints", "ID"},
    {"--title", "The new task in a few words", "TEXT"},
    json_flag,
};

}  // namespace

constinit const Command next_command{
    "next",
    "Hand the work on: verify, refresh file digests, seal a new checkpoint",
    "It counts the checkpoint up and hashes the listed files again. The old consumer becomes the "
    "producer; with none, the producer stays. A handoff that fails verify is refused, unless only "
    "a receipt or an authority fails, which is dropped.",
    next_parameters,
    "babelci next --summary 'The importer works; nothing is deployed.' --to reviewer\n"
    "babelci next --new-task refunds",
    run_next};

}  // namespace babelci::app
