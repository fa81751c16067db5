#pragma once

#include <optional>

#include "guard/shell/git.hpp"

namespace babelci::shell {

/// A folder that a command may run in.
struct Folder {
  std::string path;       ///< Empty when unknown.
  bool doubtful = false;  ///< It is reached only if a `cd` fails or is skipped.

  Folder entered(const Arg& target) const;
  bool operator==(const Folder&) const = default;
};

/// What is known of a command's input or output.
struct Feed {
  bool piped = false;    ///< It comes from another command.
  bool sets_up = false;  ///< It is a known tool's shell set-up, such as ssh-agent's.
  std::optional<std::string> text{};
  std::string some_text{};      ///< The known parts, when `text` is not known.
  std::vector<Arg> files{};     ///< It lists these.
  std::optional<Arg> source{};  ///< It is this file's content.

  const std::string& known_text() const { return text ? *text : some_text; }
  /// As the new text of a file.
  Change as_change(Change::Replaces replaces) const {
    return {known_text(), {}, replaces, !text || text->find('\0') != std::string::npos};
  }
};

inline Access removal(bool tree) {
  return {.tree = tree, .follows_link = false, .use = Use::removes};
}

/// Turns arguments into the paths that a step reads and writes.
class Effects {
 public:
  Effects(Step& step, Folder folder, const Surroundings& surroundings)
      : step_(step),
        folder_(std::move(folder)),
        surroundings_(surroundings),
        disk_(surroundings.disk) {}

  /// Adds `how` for each path that the argument names.
  void add(const Arg& target, const Access& how = {});
  void add_each(Args targets, const Access& how = {});
  /// Adds what the program does, if it is a known one. `input` may be null.
  void add_program(Args argv, const Feed* input);

 private:
  enum class Transfer { copy, copy_tree, move, link };

  // effects.cpp
  std::vector<Access> paths(const Arg& target, const Access& how) const;
  void add_below(Args targets);
  bool is_folder(const Arg& target) const;
  void transfer(Args arguments, std::string_view valued, Transfer kind);
  void transfer(Args sources, const Arg& target, bool into, Transfer kind);
  void patch(Args files);
  void patch_text(std::string_view text);
  void patch_program(Args arguments);

  // file_commands.cpp
  bool file_command(std::string_view program, Args arguments);
  void output_option(std::string_view program, Args arguments);
  void archiver(std::string_view program, Args arguments);
  void tar(Args arguments);
  void remote_copy(Args arguments);

  // editors.cpp
  bool editor(std::string_view program, Args arguments);

  // readers.cpp
  void reader(std::string_view program, Args arguments);
  void search(std::string_view program, Args arguments);
  void upload(Args arguments);

  // git.cpp
  void git(Args arguments);
  void git_checkout(Args arguments);
  void git_clean(const Options& options);
  void git_reads(const GitCall& call);
  void add_pathspecs(Args pathspecs, const Access& how);
  bool may_be_path(const Arg& word) const;

  Step& step_;
  Folder folder_;
  const Surroundings& surroundings_;
  const Disk& disk_;
  const Feed* input_ = nullptr;
};

/// Whether the command prints nothing of its input: it only counts, sums or tests it.
bool keeps_input_to_itself(Args argv);

/// Whether it prints only the names of `NAME=value` lines, as `cut -d= -f1` does.
bool hides_values(Args argv);

}  // namespace babelci::shell
