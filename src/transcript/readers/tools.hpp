#pragma once

#include <string>
#include <string_view>

#include "transcript/model/events.hpp"

namespace babelci::transcript {

/// Completes a call from its tool and input, for any host, and passes it on. An input that is a
/// string of JSON, as OpenAI's are, is parsed first.
void tell_call(Listener& listener, Call call);

/// Adds the files that a patch in Codex's form names.
void add_patched_files(std::string_view patch, std::vector<std::string_view>& files);

}  // namespace babelci::transcript
