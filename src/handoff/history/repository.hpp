#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "babelci/expectation.hpp"
#include "babelci/handoff.hpp"

namespace babelci::history {

/// Stands in place of a commit's id.
inline constexpr const char* working_tree = "";

struct Commit {
  std::string id;
  std::vector<std::string> parents{};
  std::string author{};
  std::string date{};
  std::string subject{};
};

/// The handoff in one commit: readable, damaged, or absent when it has neither.
struct Version {
  std::shared_ptr<const Handoff> handoff{};
  std::optional<Error> damage{};

  bool absent() const { return !handoff && !damage; }
};

/// The facts of one project's history. A long one does not fit in memory, so they are asked for
/// as they are needed. An Error means that git could not show them.
class Repository {
 public:
  virtual ~Repository() = default;

  /// The commits after `base` that touch the handoff, parents before children, up to `tip`. With
  /// no base, all of them. A parent that is not listed is where a walk starts.
  virtual Result<std::vector<Commit>> commits(const std::optional<std::string>& base,
                                              const std::string& tip) = 0;
  virtual Result<Version> version_at(const std::string& commit) = 0;
  /// One that is absent or damaged reads as empty, and so allows nothing.
  virtual Result<Expectation> expectation_at(const std::string& commit) = 0;
  virtual std::optional<std::string> merge_base(const std::string& a, const std::string& b) = 0;
};

}  // namespace babelci::history
