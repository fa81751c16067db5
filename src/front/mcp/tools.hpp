#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"
#include "core/command/command.hpp"

/// The commands that `babelci mcp` offers. A tool reaches only the parameters that its fields
/// name, so a new option of a command stays out of an agent's reach until it is listed.
namespace babelci::mcp {

struct Field {
  enum class Kind {
    text,
    flag,
    integer,
    number,
    value,     ///< Any JSON, passed on as JSON text.
    revision,  ///< A name for git, or a saved `.json` file.
    file,      ///< A file that the command reads.
    document,  ///< JSON or its text, which the command reads in place of a file.
  };

  std::string_view name;
  /// The key of the command's parameter. Fields with the same one are alternatives.
  std::string_view parameter;
  Kind kind = Kind::text;
  std::string_view help{};  ///< By default the parameter's.
};

struct Tool {
  enum class Effect { reads, adds, replaces };

  const app::Command* command;
  Effect effect;
  std::string_view description;
  std::span<const Field> fields{};

  /// The command's words, joined by `_`.
  std::string name() const;
};

/// Those whose command the catalog gives to agents.
std::vector<Tool> tools();

/// The tool's entry in `tools/list`.
json::Value listing_of(const Tool& tool);

/// A command, ready to run.
struct Invocation {
  const app::Command* command = nullptr;
  app::Arguments arguments{};
  std::string input{};
  std::vector<std::string> files{};  ///< Those that the caller asked it to read.
};

Result<Invocation> bind(const Tool& tool, const json::Object& given);

}  // namespace babelci::mcp
