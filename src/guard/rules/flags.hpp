#pragma once

#include "guard/shell/reading.hpp"

namespace babelci::guard {

struct KnownOptions;

/// The arguments that a rule can look for, with each option under all of its names.
class Flags {
 public:
  Flags(std::string_view program, shell::Args arguments);

  /// For a glob on an argument, or a short cluster such as `-rf`.
  bool has(std::string_view pattern) const;
  /// The option that makes the command a dry run or a plea for help, or "".
  std::string_view rehearsal() const { return rehearsal_; }

 private:
  std::size_t take(shell::Args rest, const KnownOptions* known);
  std::string_view cluster_of(std::string_view letters, const KnownOptions* known) const;
  bool has_option(std::string_view name) const;
  void add_option(std::string_view name);
  void add_other_names(const KnownOptions& known);

  bool has_prose_;
  bool has_clusters_;
  std::vector<std::string_view> words_;
  std::vector<std::string_view> long_options_;  ///< Those before `--`, without their values.
  std::string letters_;
  std::string_view rehearsal_;
};

}  // namespace babelci::guard
