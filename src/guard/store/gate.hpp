#pragma once

#include <map>

#include "core/command/command.hpp"
#include "core/command/input.hpp"
#include "guard/rules/decide.hpp"
#include "guard/rules/standing.hpp"
#include "guard/store/disk.hpp"
#include "guard/store/guard.hpp"
#include "guard/store/journal.hpp"

namespace babelci::app {

inline constexpr std::string_view contract_file = "intent.json";

const guard::Installation& installation();

/// A contract, loaded, in the place where it applies.
class Gate {
 public:
  static Result<Gate> open(const os::Project& project, const std::string& folder);
  /// The project that the current folder is in.
  static Result<Gate> here();
  /// With `--intent FILE`: that contract, with no journal, rooted at the current folder.
  static Result<Gate> from(const Arguments& arguments);

  const guard::Contract& contract() const { return contract_; }
  const Source& source() const { return source_; }
  const os::Project& project() const { return project_; }
  shell::Surroundings surroundings() const { return {folder_, project_.root, home_, disk_}; }
  guard::Situation situation(guard::Store& state);

  /// The journal for reading, or an empty state for a contract that is being tried out.
  Result<guard::Store*> state();
  Result<guard::Standing> standing();
  /// An Error unless the contract is authorized as it stands.
  Status require_authorization();

  Result<guard::Decision> decide(const guard::Action& action, const guard::Terms& terms = {});
  /// As `decide`, but first lets probes settle the unknown outcomes that stand in the way.
  Result<guard::Decision> decide_probing(const guard::Action& action, const guard::Terms& terms);
  /// Decides again under the journal's lock and records the claims.
  Result<guard::Decision> claim(const guard::Action& action, const guard::Terms& terms,
                                const guard::Claimant& claimant);
  /// Logs a denial if the journal is free. The denial stands either way.
  void log_denial(const guard::Decision& decision) const;
  /// Adds the words of the handoff's constraints to the reasons.
  void quote_constraints(guard::Decision& decision) const;

 private:
  Gate() = default;
  static Result<Gate> load(const std::string& path, os::Project project, std::string folder);

  Source source_;
  guard::Contract contract_;
  os::Project project_;
  std::string folder_;
  std::string home_;
  RealDisk disk_;
  bool is_trial_ = false;
  guard::MemoryStore no_state_;
  std::optional<Journal> journal_;
  /// Kept so that files are not hashed again while the journal is locked.
  std::map<std::vector<std::string>, std::string> digests_;
};

Exit exit_for(guard::Verdict verdict);

}  // namespace babelci::app
