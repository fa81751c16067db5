#include "core/os/signing_key.hpp"

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <cstdlib>
#include <cstring>

#include "core/os/process.hpp"
#include "core/os/system.hpp"

namespace babelci::os {

std::optional<std::string> take_signing_key() {
  std::optional<std::string> key = environment(signing_key_variable);
  if (!key) return key;
#ifdef __linux__
  ::prctl(PR_SET_DUMPABLE, 0);
#endif
  std::memset(std::getenv(signing_key_variable), 0, key->size());
  ::unsetenv(signing_key_variable);
  return key;
}

}  // namespace babelci::os
