#pragma once

#include <optional>

#include "guard/rules/contract.hpp"
#include "guard/rules/plan.hpp"

/// Which contracts are in force. Under version 0.2, tightening needs no authorization and
/// loosening does, so no state of the file locks an agent out.
namespace babelci::guard {

enum class Footing {
  authorized,          ///< The one on disk, alone.
  stricter_of_two,     ///< The one on disk, and the trusted one.
  unauthorized_alone,  ///< The one on disk. Nothing else is known.
  trusted_alone,       ///< The file is missing or unreadable.
  built_in_alone,      ///< The file is unreadable, and nothing else is known.
  blocks_everything,   ///< The one on disk is of version 0.1, and not authorized.
  cannot_check,        ///< One of version 0.1 is missing or unreadable.
  none,
};

struct AuthorityFacts {
  enum class File { absent, unreadable, readable };

  File file = File::absent;
  /// What the file says that it is, even if it is unreadable.
  std::optional<Version> version{};
  bool is_authorized = false;
  /// The contract that was authorized last, or what stands for it in a new clone.
  std::optional<Version> trusted{};
  bool trusted_has_text = true;
  /// The file is absent because this branch parted before it was written.
  bool is_older_branch = false;
  /// False for a project that only encloses the nearest one, or only holds a file of the call.
  bool may_lock_out = true;
};

Footing footing_of(const AuthorityFacts& facts);

/// The stricter of two answers to one action. When both allow it, it has the claims of both.
Decision stricter(Decision a, Decision b);

/// Holds a plan to a second review of the same steps.
void tighten(PlanReview& review, PlanReview other);

}  // namespace babelci::guard
