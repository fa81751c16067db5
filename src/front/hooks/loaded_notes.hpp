#pragma once

#include <set>

#include "front/hooks/moments.hpp"

namespace babelci::hooks {

/// The statements of the notes that the host itself gives this agent, as `import` would word them.
std::set<std::string, std::less<>> loaded_statements(const Occasion& occasion,
                                                     const os::Project& project);

}  // namespace babelci::hooks
