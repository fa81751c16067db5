#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "guard/shell/paths.hpp"
#include "guard/shell/selection.hpp"
#include "guard/shell/workspace.hpp"

/// What a piece of shell text would run, read and write, as far as can be told without running it.
namespace babelci::shell {

inline constexpr std::size_t longest_script = std::size_t{4} << 20U;

enum class Dialect : std::uint8_t { posix, powershell };

/// One argument after expansion.
struct Arg {
  std::string text;      ///< With a `hole` for each stretch that is unknown.
  std::string glob{};    ///< Set when the shell would match it against file names.
  std::string source{};  ///< When it has holes, a spelling with the expressions in their place.
  bool derived = false;  ///< Part of it came from a variable or a command.
  bool wholly_derived = false;
  bool may_split = false;     ///< It could become several arguments.
  bool sets_up = false;       ///< It is a known tool's shell set-up, such as ssh-agent's.
  bool may_be_unset = false;  ///< It starts with a variable that nothing in the text has set.
  std::shared_ptr<const Selection> selection{};  ///< It stands for the files picked below it.

  bool computed() const { return text.find('\0') != std::string::npos; }
  std::string spelling() const;
};

using Args = std::span<const Arg>;

/// What a command does with a path.
enum class Use : std::uint8_t {
  writes,
  restores,  ///< git puts back what HEAD or the index has.
  removes,
  shows,  ///< The content is printed.
  copies,
  loads,  ///< The content goes into the shell's variables.
};

inline bool is_read(Use use) { return use >= Use::shows; }

/// New text for a file.
struct Change {
  enum class Replaces : std::uint8_t {
    lines,     ///< `before` has the whole lines that go, which may be none.
    fragment,  ///< `before` is looked for in the file.
    everything,
  };
  std::string after;
  std::string before{};
  Replaces replaces = Replaces::lines;
  bool is_partial = false;  ///< More may arrive than `after` holds.
};

using Changes = std::shared_ptr<const std::vector<Change>>;

struct Access {
  std::string path{};        ///< Absolute, and not yet normal.
  bool tree = false;         ///< All that is below it goes too.
  bool follows_link = true;  ///< False when a link itself is removed or replaced.
  Use use = Use::writes;
  bool only_if_present = false;
  bool uncertain = false;  ///< The program is unknown, and may only read it.
  std::string glob{};      ///< On the first path that a glob gave: that glob, absolute.
  std::string copy_of{};   ///< A folder whose contents arrive below it.
  std::string if_unset{};  ///< The word, when it names this path only if its variable is unset.
  std::shared_ptr<const Selection> selection{};
  Changes changes{};  ///< Null when the text is unknown.
};

/// Whether the access's selection takes an entry below its path, or a folder that holds it.
bool selects(const Access& access, std::string_view below, bool is_folder);

using Write = Access;
using Read = Access;

/// `NAME=value` for each variable that the text itself has exported.
using Environment = std::shared_ptr<const std::vector<std::string>>;

/// One simple command. A wrapper and the command that it starts are a step each.
struct Step {
  std::vector<Arg> argv;  ///< Empty for redirections alone.
  std::string folder{};   ///< Absolute and normal, or empty when unknown.
  std::vector<Write> writes{};
  std::vector<Read> reads{};
  Environment environment{};
  /// Where an earlier step has switched its repository to. "" for no branch, or an unknown one.
  std::optional<std::string> branch{};
  std::size_t number = 0;                   ///< Rises from step to step.
  std::optional<std::size_t> started_by{};  ///< The number of its wrapper or launcher.
  bool launches = false;                    ///< It starts another step.
  bool transparent = false;   ///< It does nothing but start other steps, or change folder.
  bool only_writes = false;   ///< `writes` is all that it does.
  bool writes_more = false;   ///< Some of what it writes has a computed path.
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
  const Workspace* workspace = nullptr;

  /// The workspace, or one that knows nothing.
  const Workspace& facts() const;
  /// A normal path as named from the project's root, in whichever worktree holds it.
  std::optional<std::string_view> in_project(std::string_view path) const;
};

/// A project's own wrappers: the words after which a command follows.
using Wrappers = std::span<const std::vector<std::string>>;

Reading read(std::string_view script, const Surroundings& surroundings, Wrappers wrappers = {},
             Dialect dialect = Dialect::posix);

}  // namespace babelci::shell
