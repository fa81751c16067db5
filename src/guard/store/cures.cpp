#include "guard/store/cures.hpp"

#include "core/base/try.hpp"
#include "core/os/file.hpp"

namespace babelci::app {
namespace {

std::string entry_for(const Cure& cure) {
  return std::string(1, '\0').append(cure.removes ? "remove " : "restore ").append(cure.file) +
         '\0';
}

}  // namespace

std::string cures_file(const os::Memory& memory) { return memory.local("cures"); }

Status allow_cures(const os::Memory& memory, const std::vector<Cure>& cures) {
  if (cures.empty()) return os::remove_file(cures_file(memory));
  std::string entries;
  for (const Cure& cure : cures) entries += entry_for(cure);
  TRY(memory.create());
  return os::write_atomically(cures_file(memory), entries);
}

bool is_allowed_cure(const std::string& cures_file, const Cure& cure) {
  const Result<std::string> entries = os::read_file(cures_file);
  return entries && entries->find(entry_for(cure)) != std::string::npos;
}

}  // namespace babelci::app
