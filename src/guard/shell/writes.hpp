#pragma once

#include <optional>

#include "guard/shell/reading.hpp"

namespace babelci::shell {

/// A folder that a command may run in.
struct Folder {
  std::string path;       ///< Empty when unknown.
  bool doubtful = false;  ///< It is reached only if a `cd` fails or is skipped.

  Folder entered(const Arg& target) const;
  bool operator==(const Folder&) const = default;
};

/// Turns arguments into the paths that a step writes.
class Writer {
 public:
  Writer(Step& step, Folder folder, const Disk& disk)
      : step_(step), folder_(std::move(folder)), disk_(disk) {}

  /// Adds `how` for each path that the argument names.
  void add(const Arg& target, const Write& how = {});
  void add_each(Args targets, const Write& how = {});
  /// Adds what the step's program writes, if it is a known one. `input` is its standard input.
  void add_program(const std::optional<std::string>& input);

 private:
  enum class Transfer { copy, copy_tree, move, link };

  std::vector<Write> paths(const Arg& target, const Write& how) const;
  bool is_folder(const Arg& target) const;
  void transfer(Args arguments, std::string_view valued, Transfer kind);
  void transfer(Args sources, const Arg& target, bool into, Transfer kind);
  void patch(const std::optional<std::string>& input);
  bool file_command(std::string_view program, Args arguments);
  bool editor(std::string_view program, Args arguments);
  void output_option(std::string_view program, Args arguments);
  void archiver(std::string_view program, Args arguments);
  void git(Args arguments, const std::optional<std::string>& input);
  bool cmdlet(std::string_view program, Args arguments);

  Step& step_;
  Folder folder_;
  const Disk& disk_;
  bool all_known_ = true;
};

}  // namespace babelci::shell
