// The one table of hosts. Each is defined in the file of its name.

#include <stdexcept>

#include "core/command/catalog.hpp"
#include "core/os/own_program.hpp"
#include "core/text/text.hpp"
#include "front/hosts/host.hpp"

namespace babelci::hooks {

extern const Host claude, codex, gemini, copilot, opencode, cursor;

std::span<const Host* const> hosts() {
  static constexpr const Host* all[] = {&claude, &codex, &gemini, &copilot, &opencode, &cursor};
  return all;
}

std::vector<std::string_view> host_names() {
  std::vector<std::string_view> names;
  for (const Host* const host : hosts()) names.push_back(host->name);
  return names;
}

const Host& host_named(std::string_view name) {
  for (const Host* const host : hosts()) {
    if (host->name == name) return *host;
  }
  throw std::logic_error("no such host");
}

}  // namespace babelci::hooks

std::vector<std::string_view> babelci::app::hook_settings() {
  std::vector<std::string_view> globs{os::spare_program};
  for (const hooks::Host* const host : hooks::hosts()) {
    for (const std::string_view glob : text::split(host->protected_files, ' '))
      globs.push_back(glob);
  }
  return globs;
}
