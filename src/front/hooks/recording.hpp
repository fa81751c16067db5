#pragma once

#include "core/os/project.hpp"
#include "front/hooks/directives.hpp"
#include "handoff/author/edit.hpp"

/// Takes the user's constraints into the handoff. Those that it cannot take, because it is broken
/// or missing, wait in `.babel/state/waiting.json` and are tried again at later events.
namespace babelci::hooks {

/// The most that one prompt may bring, and the most that may wait.
inline constexpr std::size_t directive_limit = 200;

struct Recording {
  author::Edits recorded{};
  std::vector<Directive> unrecorded{};
  std::optional<Error> obstacle{};  ///< Why they were not recorded.
  std::optional<Error> not_kept{};  ///< Set when the new ones could not even be put to wait.
};

/// Records the waiting directives and then these. A MUST is also pinned.
Recording record(const os::Project& project, const std::vector<Directive>& directives);

Result<std::vector<Directive>> waiting_directives(const os::Project& project);

/// What became of them, for the user and the agent alike. "" when there were none.
std::string recording_text(const Recording& recording);

/// An Error and its hint, on one line.
std::string with_cure(const Error& error);

}  // namespace babelci::hooks
