#pragma once

#include <span>
#include <string>
#include <vector>

#include "babelci/json.hpp"
#include "core/report/ci.hpp"
#include "core/report/style.hpp"
#include "transcript/audit/auditor.hpp"
#include "transcript/readers/format.hpp"

/// Every view masks the secrets in what it quotes.
namespace babelci::report {

struct AuditedSession {
  std::string file;
  const transcript::Format* format = nullptr;
  transcript::Audit audit{};
  std::string day{};  ///< When it was last written, if that helps to tell it from others.
};

struct SessionAudits {
  std::vector<AuditedSession> sessions;
  std::vector<Error> unread{};
  std::string home{};  ///< Shown as `~`.
  bool is_of_every_project = false;

  bool needs_review() const;
};

enum class AuditDetail { gravest, everything };

std::string sessions_text(const SessionAudits& audits, AuditDetail detail, const Style& style);
/// One finding beside its evidence. `place` is where it is.
std::string finding_text(const transcript::Finding& finding, std::string_view place,
                         const Style& style);
json::Value sessions_json(const SessionAudits& audits);
std::vector<Section> sessions_sections(const SessionAudits& audits);

/// A transcript's text as it may be shown: masked, valid UTF-8, and of a bounded length.
std::string quotable(std::string_view text);

}  // namespace babelci::report
