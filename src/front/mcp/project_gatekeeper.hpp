#pragma once

#include "core/os/console.hpp"
#include "front/mcp/proxy.hpp"

namespace babelci::mcp {

/// Decides a server's calls by a project's contract, which is read afresh for each.
class ProjectGatekeeper final : public Gatekeeper {
 public:
  /// `server` is the name that the contract knows it by, or "". `folders` are those from which it
  /// might read a relative path. There is at least one.
  ProjectGatekeeper(os::Project project, std::string server, std::vector<std::string> folders,
                    os::Console& console);

  Admission admit(const guard::Action& call, const app::ToolCall* resumed) override;
  void settle(const app::ToolCall& claim, guard::Outcome outcome) override;
  void add_root(std::string folder) override;

 private:
  struct Start {
    std::string folder;
    bool matters = false;  ///< From another folder, the answer would be milder.
  };

  Result<Admission> decide(const guard::Action& call, const app::ToolCall* resumed);
  Status check_naming(const std::string& tool) const;
  Result<Start> strictest_start(app::ToolCall call) const;

  os::Project project_;
  std::string server_;
  std::vector<std::string> folders_;
  os::Console& console_;
};

}  // namespace babelci::mcp
