#pragma once

#include <optional>
#include <string>

#include "core/os/git.hpp"
#include "core/os/process.hpp"

namespace babelci::os {

/// Reads files out of commits through one `git cat-file --batch`.
class GitObjects {
 public:
  static Result<GitObjects> open(const Git& git);

  /// Asks for `COMMIT:PATH`, or several, one a line. Asking ahead lets git work while the caller
  /// does; keep the number of open requests in the hundreds, so that they fit in the pipe.
  Status request(const std::string& object);

  /// The answer to the oldest open request: empty when git has no such file, which in a partial
  /// clone proves nothing, and an inner Error when it is no file or too large.
  /// The outer Error means that git itself failed.
  Result<std::optional<Result<std::string>>> next();

 private:
  explicit GitObjects(Child child) : child_(std::move(child)) {}
  Status fill(std::size_t most);

  Child child_;
  std::string buffer_;
};

}  // namespace babelci::os
