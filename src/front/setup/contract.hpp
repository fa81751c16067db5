#pragma once

#include "core/os/console.hpp"
#include "guard/store/project_guard.hpp"

namespace babelci::setup {

/// A project's contract as `setup` finds it, and the writing of the next one.
class ContractFile {
 public:
  /// An Error when the file is there and faulty.
  static Result<ContractFile> open(const os::Project& project);

  bool exists() const { return !document_.is_null(); }
  /// A contract with nothing in it, when there is no file.
  json::Value document() const;
  bool is_authorized() const { return authorized_.has_value(); }

  /// What the owner would authorize along with the changes of `setup`. Printable lines, or "".
  const std::string& unauthorized_parts() const { return unauthorized_parts_; }

  /// An Error when the document could not be authorized.
  Status check(const json::Value& next) const;
  /// It is authorized afterwards if it was before, or if `authorizes` is set.
  Status write(const json::Value& next, bool authorizes) const;
  Status end() const;

 private:
  explicit ContractFile(os::Project project) : project_(std::move(project)) {}
  Status expect_unchanged() const;

  os::Project project_;
  std::string text_;
  json::Value document_;
  std::optional<guard::Authorized> authorized_;
  std::string unauthorized_parts_;
};

}  // namespace babelci::setup
