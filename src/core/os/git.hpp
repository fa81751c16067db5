#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/result.hpp"
#include "core/os/process.hpp"

namespace babelci::os {

/// Runs git in one folder, with no shell.
class Git {
 public:
  /// For a folder that may be in no repository. Nothing is run yet.
  explicit Git(std::string folder) : folder_(std::move(folder)) {}

  /// An Error that names the cure when the folder is in no repository.
  static Result<Git> open(const std::string& folder);

  /// Standard output. A failure is an Error that quotes git.
  Result<std::string> run(std::vector<std::string> arguments, std::string_view input = {}) const;
  /// The entries that a command prints under `-z`, which is added.
  Result<std::vector<std::string>> list(std::vector<std::string> arguments) const;

  /// The trimmed output, or empty when git fails.
  std::optional<std::string> ask(std::vector<std::string> arguments) const;

  /// The commit that `revision` names, if there is one.
  std::optional<std::string> commit(const std::string& revision) const;
  bool is_ancestor(const std::string& earlier, const std::string& later) const;

  /// Where HEAD left `base`. Errors name the cure for an unknown name or a shallow clone.
  Result<std::string> merge_base(const std::string& base) const;
  /// How every git process is started.
  Launch launch(std::vector<std::string> arguments) const;

  /// Known only after `open`.
  bool is_shallow() const { return shallow_; }
  const std::string& folder() const { return folder_; }

 private:
  std::string folder_;
  bool shallow_ = false;
};

/// The Error for history that a shallow clone lacks.
Error shallow_clone_error();

/// The same for a file that a partial clone has not fetched.
Error missing_object_error(const std::string& what);

}  // namespace babelci::os
