#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "babelci/handoff.hpp"
#include "core/crypto/sha256.hpp"

/// The digests of a handoff. docs/pipelines.md gives each recipe.
namespace babelci::world {

/// The commitment to each object's value, in the order of the objects.
using ValueCommitments = std::vector<crypto::Digest>;
ValueCommitments commit_values(const Handoff& handoff);

std::string state_digest(const Handoff& handoff, const ValueCommitments& values);

/// The two encoders share hashing and sorting, and nothing of how a handoff becomes a world.
Authority encode_document_tree(const Handoff& handoff, const ValueCommitments& values);
Authority encode_relation_join(const Handoff& handoff, const ValueCommitments& values);

struct Encodings {
  Authority tree;
  Authority relations;

  /// Empty when the encoders differ: there is no vote.
  std::optional<std::string> digest() const;
};

Encodings encode(const Handoff& handoff);

std::string summary_commitment(std::string_view world_digest, std::string_view text);

/// The SHA-256 of the whole canonical document, which covers what the world leaves out.
std::string handoff_digest(const Handoff& handoff);

/// Whether the work on this handoff repays starting threads.
bool is_large(const Handoff& handoff);

}  // namespace babelci::world
