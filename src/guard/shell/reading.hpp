#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "guard/shell/paths.hpp"

/// What a piece of shell text would run and write, as far as that can be told without running it.
namespace babelci::shell {

inline constexpr std::size_t longest_script = std::size_t{4} << 20U;

/// The entries that a `find` picks below one starting point.
struct Selection {
  struct Test {
    std::string glob;
    bool on_path = false;
    bool ignores_case = false;
    bool negated = false;
  };
  struct Clause {
    std::vector<Test> tests;
    char type = 0;
    bool prunes = false;
    bool picks_nothing = false;  ///< Such as `-empty`, which finds nothing that could be lost.
  };
  std::string start;            ///< As it was typed, since `-path` sees that.
  std::vector<Clause> clauses;  ///< Alternatives.
  std::size_t max_depth = std::string::npos;

  bool picks(std::string_view below_start, bool is_folder) const;
  bool picks_everything() const;
};

/// One argument after expansion.
struct Arg {
  std::string text;      ///< With a `hole` for each stretch that is unknown.
  std::string glob{};    ///< Set when the shell would match it against file names.
  std::string source{};  ///< When it has holes, a spelling with the expressions in their place.
  bool derived = false;  ///< Part of it came from a variable or a command.
  bool wholly_derived = false;
  bool may_split = false;  ///< It could become several arguments.
  bool sets_up = false;    ///< It is a known tool's shell set-up, such as ssh-agent's.
  std::shared_ptr<const Selection> selection{};  ///< It stands for what a `find` picks.

  bool computed() const { return text.find('\0') != std::string::npos; }
  std::string spelling() const;
};

using Args = std::span<const Arg>;

struct Write {
  std::string path;          ///< Absolute, and not yet normal.
  bool tree = false;         ///< All that is below it goes too.
  bool follows_link = true;  ///< False when a link itself is removed or replaced.
  bool only_if_present = false;
  bool uncertain = false;  ///< The program is unknown, and may only read it.
  std::string glob{};      ///< On the first path that a glob gave: that glob, absolute.
  std::string copy_of{};   ///< A folder whose contents arrive below it.
  std::shared_ptr<const Selection> selection{};
};

/// One simple command. A wrapper and the command that it starts are a step each.
struct Step {
  std::vector<Arg> argv;  ///< Empty for redirections alone.
  std::string folder{};   ///< Absolute and normal, or empty when unknown.
  std::vector<Write> writes{};
  bool transparent = false;   ///< It does nothing but start other steps, or change folder.
  bool only_writes = false;   ///< `writes` is all that it does.
  bool implied = false;       ///< Started by a step that stands for it, as `npx` does.
  bool guarded = false;       ///< Started by `babelci guard run`, which decides for itself.
  bool derived = false;       ///< Its text came from a variable or a command.
  bool repeats = false;       ///< In a loop of unknown length.
  bool decides_exit = false;  ///< If the whole fails, this step did not succeed.
};

struct Reading {
  std::vector<Step> steps;
  std::vector<std::string> unreadable;  ///< Why some part could not be read.
};

/// The same project in another worktree of the clone.
struct Twin {
  std::string root;
  /// That worktree's top, if it is one that can be removed without harm to the clone. Else "".
  std::string removable_top{};
};

struct Surroundings {
  std::string folder;  ///< Where the text runs.
  std::string root;    ///< The project's top.
  std::string home;
  const Disk& disk;
  std::span<const Twin> twins{};

  /// A normal path as named from the project's root, in whichever worktree holds it.
  std::optional<std::string_view> in_project(std::string_view path) const;
};

Reading read(std::string_view script, const Surroundings& surroundings);

/// The files that a patch names, in unified form or between `*** Begin Patch` and its end.
std::vector<std::string> patched_files(std::string_view patch);

}  // namespace babelci::shell
