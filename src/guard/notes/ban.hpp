#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace babelci::notes {

using Words = std::vector<std::string>;

/// From the mildest to the strictest.
enum class Force : std::uint8_t { warn, ask, block };

/// One thing that a sentence forbids.
struct Ban {
  enum class Kind : std::uint8_t { command, writes, removes, reads, adds };

  Kind kind = Kind::command;
  Words command{};
  Words any_arg{};
  Words branch{};
  std::string setting{};  ///< A variable and its value.
  Words paths{};          ///< As the note spells them.
  std::string pattern{};  ///< For `adds`.
  std::string example{};  ///< A command, or a line of code, that it must match.
  Words allowed_args{};   ///< With one of these the command passes.
  Words spared{};         ///< The commands or paths that the sentence excepts.
  std::string instead{};  ///< The command that the sentence names in its place.
  std::string topic{};    ///< The word by which a later prompt would speak of it.
  std::string part{};     ///< The part of the project that it is kept to, such as "backend".

  Force force = Force::block;
  bool part_may_be_whole = false;  ///< A heading names it, as "Acme backend" may name the project.
  bool existing = false;
  bool by_hand = false;       ///< Tools may still write the paths, or start the command.
  bool bare = false;          ///< Only the command with nothing after it.
  bool may_be_code = false;   ///< Its program may be meant as a library or a word, as `prisma` is.
  bool needs_branch = false;  ///< It means nothing unless the sentence names one.
  bool is_prose = false;      ///< Said in words, as "commit" is, and not spelt as a command.
  bool is_inferred = false;   ///< It follows from what the sentence recommends.
  bool is_for_now = false;    ///< As "do not commit yet" is.
  /// Meant everywhere, even when it is said under a condition.
  bool is_universal = false;

  bool is_whole_program() const {
    return command.size() == 1 && any_arg.empty() && setting.empty();
  }
};

using Bans = std::vector<Ban>;

}  // namespace babelci::notes
