#include "babelci/diff.hpp"
#include "babelci/seal.hpp"
#include "fixtures.hpp"
#include "handoff/author/brief.hpp"
#include "handoff/report/changes.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {
namespace {

void require_digests_hold(const Verification& verification) {
  require(verification.world_digest.has_value(), "a sealed draft has a world digest");
  for (const LayerReport& layer : verification.layers) {
    for (const Finding& finding : layer.findings) {
      require(finding.code != Code::checkpoint_commitment_mismatch &&
                  finding.code != Code::summary_commitment_mismatch,
              "a sealed draft verifies its digests", finding.detail);
    }
  }
}

void compare(const Handoff& before, const Handoff& after, bool render) {
  const report::Compared compared{"old.json", "new.json", diff(before, after)};
  const Diff& found = compared.diff;
  require(found.identical_world() || !found.changes.empty(), "another world is a change");
  if (!render) return;
  require_printable(report::diff_text(compared, report::Detail::verbose, {}));
  require_json(report::diff_json(compared));
}

}  // namespace

void try_handoff(std::string_view bytes) {
  // Rendering costs more than checking, so each input gets one of the reports.
  const std::size_t turn = bytes.size() % 4;
  const Result<Verification> verification = verify_text(bytes, {&sample_expectation()});
  if (refused(verification)) return;
  if (turn == 0) require_presentable(*verification);

  const Result<Handoff> draft = parse_handoff(bytes, Stage::draft);
  if (refused(draft)) return require(!verification->passed(), "what passes is a draft too");
  const Result<Handoff> sealed = seal(*draft);
  if (refused(sealed)) return;
  const json::Value document = to_json(*sealed);
  const Handoff reread = required(parse_handoff(json::compact(document)), "a seal reads back");
  require(to_json(reread) == document, "reading loses nothing");
  if (verification->passed()) {
    require(document == *json::parse(bytes), "sealing leaves a handoff that passes as it was");
  }
  require_digests_hold(verify(reread));
  require(diff(*sealed, reread).changes.empty(), "a diff with itself is empty");
  compare(sample_handoff(), reread, turn == 1);
  compare(reread, sample_handoff(), turn == 2);
  if (turn == 3) {
    require_printable(
        author::brief({&reread, nullptr, author::problems_of(*verification)}, {}).markdown);
  }
}

}  // namespace babelci::fuzz
