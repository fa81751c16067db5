#pragma once

#include <string>
#include <string_view>

#include "transcript/model/events.hpp"

/// In its code mode, Codex calls tools from a short JavaScript program. Only literal commands and
/// patches can be read from that.
namespace babelci::transcript {

/// Passes on the program in `call.input` as the call that it makes.
void tell_script(Listener& listener, Call call);

struct ScriptOutput {
  std::string text;
  bool is_running = false;
};

/// Opens the results that the program printed as JSON.
ScriptOutput unwrap_script_output(std::string_view output);

}  // namespace babelci::transcript
