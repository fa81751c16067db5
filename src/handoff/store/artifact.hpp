#pragma once

#include <string>

#include "babelci/result.hpp"
#include "core/os/console.hpp"
#include "core/os/descriptor.hpp"

namespace babelci::app {

/// Opens a regular file. A pipe or a device is refused unopened, since reading one may never end.
/// `name` is what messages call it.
Result<os::Descriptor> open_regular(const std::string& path, const std::string& name);

struct ArtifactDigests {
  std::string on_disk;
  /// Differs where git checks the file out with other line ends than it commits. This is the one
  /// to record, since every checkout agrees on it.
  std::string as_committed{};
};

/// The digests of a file that a handoff names, in constant memory. The handoff is not trusted, so
/// a path that leaves `root` in any way is refused unread. `root` is absolute and free of links.
Result<ArtifactDigests> hash_listed_file(const std::string& root, const std::string& path,
                                         os::Console& console);

}  // namespace babelci::app
