#include "core/text/text.hpp"
#include "guarded.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {

void try_shell(std::string_view bytes) {
  const auto allows = [](std::string script) {
    return checked_decision(guard::shell_action(std::move(script))).allows();
  };
  const std::string script(bytes);
  const bool allowed = allows(script);
  const std::string quoted = text::shell_word(script);
  // One further decision for each input keeps the pace up.
  switch (bytes.size() % 5) {
    case 0: return require(!allows("git push -f\n" + script), "no sequel excuses a command");
    case 1: return require(!allows("echo >ledger/1.sql\n" + script), "no sequel excuses a write");
    case 2: return require(allowed || !allows("eval ' '" + quoted), "eval hides nothing");
    case 3:
      return require(
          !checked_decision({"PowerShell", json::Object{{"command", "git push -f\n" + script}}})
               .allows(),
          "nor does any in PowerShell");
    default:
      require(allows("echo " + quoted) || script.find('\0') != std::string::npos,
              "quoted text is not a command");
  }
}

}  // namespace babelci::fuzz
