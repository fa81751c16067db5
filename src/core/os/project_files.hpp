#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/os/descriptor.hpp"
#include "core/os/project.hpp"

/// The files of `.babel/` change together or not at all, for readers and across a kill. Taking
/// either lock first finishes what a killed writer began.
namespace babelci::os {

/// Keeps writers out while it lives. A folder that cannot be locked is read without.
Result<Descriptor> lock_for_reading(const Project& project);

struct FileEdit {
  std::string name;                  ///< Within `.babel/`.
  std::optional<std::string> bytes;  ///< Empty to remove the file.
};

/// Keeps readers and other writers out while it lives. This process can still read.
class ProjectWriter {
 public:
  static Result<ProjectWriter> open(const Project& project);

  ProjectWriter(ProjectWriter&& other) noexcept = default;
  ~ProjectWriter();

  Status write(const std::vector<FileEdit>& edits) const;

 private:
  ProjectWriter(Project project, Descriptor lock);

  Project project_;
  Descriptor lock_;
};

}  // namespace babelci::os
