#include "guard/shell/patch.hpp"
#include "guarded.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {

void try_patch(std::string_view bytes) {
  const auto allows = [](const std::string& patch) {
    return checked_decision({"apply_patch", json::Object{{"command", patch}}}).allows();
  };
  const std::string patch(bytes);
  for (const shell::PatchedFile& file : shell::patched_files(patch)) {
    require(file.path.find('\n') == std::string::npos, "a file's name is on one line", file.path);
  }
  allows(patch);
  if (bytes.size() % 2 == 0) {
    require(!allows("*** Begin Patch\n" + patch + "\n*** Delete File: ledger/1.sql\n*** End Patch"),
            "nothing before it hides a file");
  } else {
    require(!allows("--- a/ledger/1.sql\n+++ b/ledger/1.sql\n@@ -1 +1 @@\n-a\n+" + patch),
            "nothing after it hides a file");
  }
}

}  // namespace babelci::fuzz
