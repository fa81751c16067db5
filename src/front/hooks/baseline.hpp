#pragma once

#include "front/hooks/session.hpp"
#include "handoff/store/policy.hpp"

/// A project's handoff and expectation as they stood when a session began, which its stops are
/// compared with.
namespace babelci::hooks {

struct Earlier {
  std::string from;  ///< What `restore --from` takes: the saved file's path, or a commit.
  std::string handoff;
  std::optional<std::string> expectation;

  bool is_unchanged_in(const app::ProjectState& now) const;
  /// Empty for a text that cannot be read as one.
  std::optional<Handoff> read_handoff() const;
  std::optional<Expectation> read_expectation() const;
};

class Baseline {
 public:
  Baseline(const os::Project& project, const SessionStore& session)
      : project_(project), store_(session.in(project)) {}

  /// Empty when the session began with no handoff that could be read.
  std::optional<Earlier> load() const;

  /// Copies the working tree's files.
  Status take() const;
  /// Takes one if there is none. Where the session's start was missed or its state is gone, a
  /// handoff that has lost something since HEAD gives way to HEAD's.
  Status ensure() const;
  /// Takes over the baseline of the session that this one continues.
  Status inherit(const SessionStore& predecessor) const;
  /// Takes a new one if the owner has started another task, and says whether they had.
  Result<bool> follow_new_task(const app::ProjectState& now) const;

  /// Whether git has moved to another line of history, which has a handoff of its own.
  bool has_left_its_line() const;
  /// That line's files as they were when the session began.
  std::optional<Earlier> on_present_line() const;

 private:
  Status keep(const std::optional<Earlier>& files) const;
  json::Value start() const;

  const os::Project& project_;
  SessionStore store_;
};

/// The files in a commit. Empty when it has no handoff, or git cannot show it.
std::optional<Earlier> files_in_commit(const os::Project& project, const std::string& revision);

}  // namespace babelci::hooks
