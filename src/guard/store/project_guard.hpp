#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "guard/rules/decide.hpp"
#include "guard/rules/plan.hpp"
#include "guard/rules/standing.hpp"
#include "guard/store/contracts.hpp"
#include "guard/store/disk.hpp"
#include "guard/store/journal.hpp"
#include "guard/store/workspace.hpp"

namespace babelci::app {

const guard::Installation& installation();

/// How a project comes to have a say on a call.
enum class Concern {
  nearest,       ///< The agent stands in it.
  enclosing,     ///< It holds the nearest one.
  holds_a_file,  ///< Only some steps of the call reach into it.
};

/// One project's contracts and journal, seen from one folder. An Error from any of its functions
/// means that they could not be read or written, and its hint names the repair.
class ProjectGuard {
 public:
  /// Empty when no contract is in force.
  static Result<std::optional<ProjectGuard>> find(const os::Project& project,
                                                  const std::string& folder,
                                                  Concern concern = Concern::nearest);

  /// The nearest project to the current folder that has a contract.
  static Result<ProjectGuard> here();

  /// A draft, with no journal, rooted at the current folder.
  static Result<ProjectGuard> trying(const std::string& path);

  /// The packs alone, with no journal, for the repository or the folder where a session began.
  /// Empty where the owner has ended a contract.
  static std::optional<ProjectGuard> of_default_packs(const std::string& start,
                                                      const std::string& folder);

  const os::Project& project() const { return project_; }
  const os::Memory& memory() const { return memory_; }
  const Contracts& contracts() const { return contracts_; }

  /// The one on disk, or else the trusted one.
  const guard::Contract& contract() const;
  /// One or two. An action must pass each.
  std::vector<const guard::Contract*> in_force() const;
  /// The one whose commands may run.
  Result<const guard::Contract*> authorized() const;

  /// Old journals whose `once` actions are not known here.
  const std::vector<Error>& unmerged() const { return unmerged_; }

  shell::Surroundings surroundings() const {
    return {folder_, project_.root, home_, disk_, twins_, &workspace_};
  }
  guard::Records records() { return guard::Records(state()); }
  guard::Situation situation() { return situation(state()); }

  Result<guard::Standing> standing();
  Result<guard::Decision> decide(const guard::Action& action, const guard::Terms& terms = {});
  Result<guard::PlanReview> review_plan(const std::vector<guard::Action>& actions);

  /// As `decide`, but first lets probes settle the unknown outcomes that stand in the way.
  Result<guard::Decision> decide_probing(const guard::Action& action, const guard::Terms& terms);

  /// Decides again under the journal's lock, and records the claims.
  Result<guard::Decision> claim(const guard::Action& action, const guard::Terms& terms,
                                const guard::Claimant& claimant);

  /// Logs a denial if the journal is free. The denial stands either way.
  void log_denial(const guard::Decision& decision) const;

 private:
  ProjectGuard(const os::Project& project, const std::string& folder);

  guard::Store& state();
  guard::Situation situation(guard::Store& state);
  Result<guard::Decision> decide(const guard::Action& action, guard::Terms terms,
                                 guard::Store& state);
  void quote_constraints(guard::Decision& decision) const;

  os::Project project_;
  os::Memory memory_;
  std::string folder_;
  std::string home_;
  Concern concern_ = Concern::nearest;
  RealDisk disk_;
  RealWorkspace workspace_;
  std::vector<shell::Twin> twins_;
  Contracts contracts_;
  std::string confirmed_with_;
  std::vector<Error> unmerged_;
  std::optional<Journal> journal_;  ///< Empty for a draft.
  guard::MemoryStore no_state_;
  /// Kept so that files are not hashed again while the journal is locked.
  std::map<std::vector<std::string>, std::string> digests_;
};

/// For reading, once any old journals have been merged into it.
Result<Journal> open_journal(const os::Memory& memory);

}  // namespace babelci::app
