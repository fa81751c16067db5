#include "babelci/seal.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "handoff/world/world.hpp"

namespace babelci {
namespace {

/// Reads the handoff back as a later command would, so that nothing unreadable is ever written.
Status check_structure(const Handoff& handoff) {
  const Result<Handoff> reread = parse_handoff(json::pretty(to_json(handoff)));
  if (reread) return {};
  return Error{reread.error().message, reread.error().hint};
}

void declare(std::vector<Authority>& authorities, Authority entry) {
  std::erase_if(authorities,
                [&](const auto& old) { return old.authority_id == entry.authority_id; });
  authorities.push_back(std::move(entry));
  std::stable_sort(authorities.begin(), authorities.end(),
                   [](const auto& a, const auto& b) { return a.authority_id < b.authority_id; });
}

}  // namespace

Result<Handoff> seal(Handoff draft, const std::optional<std::string>& declare_authority) {
  if (draft.checkpoint.checkpoint_id.empty()) draft.checkpoint.checkpoint_id = "checkpoint-0";
  draft.checkpoint.state_digest = world::state_digest(draft, world::commit_values(draft));
  if (draft.summary || declare_authority) {
    const world::Encodings encodings = world::encode(draft);
    const std::optional<std::string> world_digest = encodings.digest();
    if (!world_digest) {
      return Error{"the handoff can be read in two ways, so there is no world to commit to",
                   "Bind each alias name once.", "$.aliases"};
    }
    if (draft.summary) {
      draft.summary->commitment = world::summary_commitment(*world_digest, draft.summary->text);
    }
    if (declare_authority) {
      declare(draft.authorities, {*declare_authority, encodings.tree.encoding, *world_digest});
    }
  }
  TRY(check_structure(draft));
  return draft;
}

Result<Handoff> carry(Handoff predecessor, const CarryOptions& options) {
  const std::string blank = crypto::Digest().text();
  Handoff next = std::move(predecessor);
  if (options.producer) {
    next.producer = {*options.producer};
  } else if (next.consumer) {
    next.producer = {next.consumer->agent, next.consumer->role};
  } else {
    return Error{"the handoff names no consumer to take it over", "Name one with --producer."};
  }
  next.consumer = options.consumer ? std::optional(Party{*options.consumer}) : std::nullopt;
  next.summary = options.summary ? std::optional(Summary{*options.summary, blank}) : std::nullopt;
  next.handoff_id = options.handoff_id.value_or(options.checkpoint_id);
  next.checkpoint = {options.checkpoint_id, blank, next.checkpoint.checkpoint_id};
  next.authorities.clear();
  std::erase(next.written_lists, "authorities");
  next.external_receipt.reset();
  TRY(check_structure(next));
  return next;
}

}  // namespace babelci
