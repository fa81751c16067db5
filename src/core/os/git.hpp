#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/result.hpp"

namespace babelci::os {

/// Runs git in one folder, with no shell.
class Git {
 public:
  /// An Error that names the cure when the folder is in no repository.
  static Result<Git> open(const std::string& folder);

  /// Standard output. A failure is an Error that quotes git.
  Result<std::string> run(std::vector<std::string> arguments, std::string_view input = {}) const;
  /// The trimmed output, or empty when git fails.
  std::optional<std::string> ask(std::vector<std::string> arguments) const;

  /// The commit that `revision` names, if there is one.
  std::optional<std::string> commit(const std::string& revision) const;
  /// Where HEAD left `base`. Errors name the cure for an unknown name or a shallow clone.
  Result<std::string> merge_base(const std::string& base) const;
  bool is_shallow() const { return shallow_; }
  const std::string& folder() const { return folder_; }

 private:
  std::string folder_;
  bool shallow_ = false;
};

/// The Error for history that a shallow clone lacks.
Error shallow_clone_error();

}  // namespace babelci::os
