#include <set>

#include "babelci/seal.hpp"
#include "babelci/verify.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "handoff/author/edit.hpp"
#include "handoff/world/world.hpp"

namespace babelci::author {
namespace {

std::vector<Finding> failures_of(const Handoff& handoff, const Expectation* expectation) {
  std::vector<Finding> failures;
  Verification result = verify(HandoffReading{handoff, {}}, {.expectation = expectation});
  for (LayerReport& report : result.layers) {
    for (Finding& finding : report.findings) {
      if (info(finding.code).severity == Severity::fail) failures.push_back(std::move(finding));
    }
  }
  return failures;
}

/// An edit may leave an old failure standing, or no failure could be repaired one at a time.
std::optional<Error> refuse_new_failure(const Draft& before, const Handoff& sealed,
                                        const Expectation& expectation) {
  const std::vector<Finding> failures = failures_of(sealed, &expectation);
  if (failures.empty()) return std::nullopt;
  std::set<std::string> known;
  for (const Finding& finding : failures_of(before.handoff, &before.expectation))
    known.insert(finding.detail);
  for (const Finding& finding : failures) {
    if (known.contains(finding.detail)) continue;
    return Error{text::format("the handoff would then fail with {}. {}", info(finding.code).name,
                              finding.detail),
                 std::string(info(finding.code).cure)};
  }
  return std::nullopt;
}

void drop_outdated(Finished& finished) {
  Handoff& handoff = finished.handoff;
  if (handoff.authorities.empty() && !handoff.external_receipt) return;
  const std::optional<std::string> world_digest = world::encode(handoff).digest();
  std::erase_if(handoff.authorities, [&](const Authority& authority) {
    if (authority.world_digest == world_digest) return false;
    finished.notes.push_back(text::format("Authority {} spoke for the old state, and was removed.",
                                          authority.authority_id));
    return true;
  });
  if (handoff.external_receipt && handoff.external_receipt->world_digest != world_digest) {
    handoff.external_receipt.reset();
    finished.notes.emplace_back("The embedded receipt spoke for the old state, and was removed.");
  }
}

}  // namespace

std::optional<Error> refuse_broken_seal(const Handoff& handoff) {
  for (const Finding& finding : failures_of(handoff, nullptr)) {
    if (finding.code != Code::checkpoint_commitment_mismatch &&
        finding.code != Code::summary_commitment_mismatch)
      continue;
    return Error{"it was changed after it was sealed, and sealing it again would hide that",
                 "Restore it from git. If the change was meant, accept it with `babelci seal FILE "
                 "--in-place`."};
  }
  return std::nullopt;
}

Result<Finished> finish(const Draft& before, const Draft& after) {
  Finished finished{after.handoff, to_json(before.handoff) != to_json(after.handoff)};
  if (finished.changed) {
    finished.handoff = TRY(seal(std::move(finished.handoff)));
    drop_outdated(finished);
    const std::optional<Summary>& was = before.handoff.summary;
    const std::optional<Summary>& is = finished.handoff.summary;
    if (was && is && was->text == is->text && was->commitment != is->commitment &&
        before.handoff.checkpoint.checkpoint_id == after.handoff.checkpoint.checkpoint_id) {
      finished.notes.emplace_back(
          "The summary is older than this edit, and may be stale. `babelci next --summary` writes "
          "a new one.");
    }
  }
  finished.refusal = refuse_new_failure(before, finished.handoff, after.expectation);
  return finished;
}

}  // namespace babelci::author
