#pragma once

#include "guard/notes/revision.hpp"

namespace babelci::setup {

/// The rules of a draft contract that `contract` lacks. An agent may have written it, so each must
/// only restrict, and must have an example.
Result<std::vector<notes::Change>> proposals_in(const std::string& path,
                                                const json::Value& contract);

}  // namespace babelci::setup
