#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace babelci::guard {

/// From the mildest to the strictest.
enum class Verdict { allow, revalidation_required, block };
/// `ALLOW`, `REVALIDATION_REQUIRED` or `BLOCK`.
std::string_view name_of(Verdict verdict);

enum class Cause {
  forbidden,
  not_listed,
  unauthorized,
  repeat,
  unreadable,
  evidence,
  assumption,
  approval,
  unknown_outcome,
  unsaved,
  warning,
};
std::string_view name_of(Cause cause);

/// Why an action is not allowed, or is unwise. The texts are printable sentences.
struct Reason {
  Verdict verdict;
  Cause cause;
  std::string rule;
  std::string message;
  std::string next;          ///< The way forward.
  std::string action{};      ///< The id for `approve --action` and `reconcile`.
  std::string constraint{};  ///< The id of the handoff's constraint behind the rule.
  std::string quote{};       ///< That constraint's words, once they are looked up.
};

/// What must be in the journal before an allowed action runs.
struct Claim {
  std::string action;
  std::string rule;
  std::string summary;
  bool once = false;
  std::int64_t approval = 0;  ///< The event of the approval that it uses up.
  bool decides_exit = false;  ///< If the call fails, this action did not succeed.
};

/// Uncommitted work that must be saved before an action runs.
struct Save {
  enum class Target {
    changes,    ///< The action spares untracked files, unless they are in its way.
    untracked,  ///< It takes those too.
    stashes,
    ignored,  ///< It takes only ignored files, which are never saved.
  };
  std::string rule;
  std::string summary;
  std::string folder;  ///< In the working tree that loses the work.
  Target target = Target::changes;
  /// For `git clean`: arguments of `git ls-files` that list the other repositories that it removes,
  /// and the ignored files. Each is empty when it removes none.
  std::vector<std::string> repositories{};
  std::vector<std::string> ignored{};
  bool spares_folders = false;
  std::string note{};  ///< How to get the work back, once some has been saved.

  bool takes_the_same_as(const Save& other) const {
    return folder == other.folder && target == other.target && repositories == other.repositories &&
           ignored == other.ignored && spares_folders == other.spares_folders;
  }
};

struct Decision {
  Verdict verdict = Verdict::allow;
  std::vector<std::string> rules;  ///< The ids that decided.
  std::vector<Reason> reasons;     ///< Those of the strictest verdict. None for ALLOW.
  std::vector<Claim> claims;
  std::string summary;  ///< The action, redacted.
  std::vector<Reason> warnings{};
  std::vector<Save> saves{};

  bool allows() const { return verdict == Verdict::allow; }
  /// Whether the owner's approval is all that is missing.
  bool needs_only_approval() const;
};

}  // namespace babelci::guard
