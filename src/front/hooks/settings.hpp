#pragma once

#include "front/hosts/host.hpp"

/// Our entries in a host's settings, as pure functions. All else keeps its value and its place.
namespace babelci::hooks {

/// What follows the program in each command that is installed.
std::string run_words(const Host& host);

/// What an installed hook says when babelci cannot be started.
std::string missing_program_text(const Host& host);

/// An Error when `hooks` has a shape that entries cannot be added to.
Result<json::Value> with_hooks(const Host& host, json::Value settings);
json::Value without_hooks(const Host& host, json::Value settings);

/// The events that do not reach babelci exactly once, whatever the tool.
std::vector<std::string_view> faulty_events(const Host& host, const json::Value& settings);
/// The commands that run babelci's hook, one for each entry.
std::vector<std::string> hook_commands(const Host& host, const json::Value& settings);
/// The program of a command in the form that install writes. "" for one of the user's own making.
std::string_view program_of(const Host& host, std::string_view command);

}  // namespace babelci::hooks
