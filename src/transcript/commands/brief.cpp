#include "transcript/report/brief.hpp"

#include "core/base/try.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "transcript/commands/commands.hpp"
#include "transcript/model/both.hpp"
#include "transcript/store/sessions.hpp"

namespace babelci::app {

Result<transcript::Session> newest_session(const std::string& name) {
  const bool is_latest = name == "latest";
  const transcript::Search search =
      is_latest ? transcript::find_sessions(transcript::project_roots(TRY(os::current_folder())))
                : transcript::sessions_at({name});
  const transcript::Session* newest = nullptr;
  for (const transcript::Session& session : search.sessions) {
    if (!session.is_incidental && (newest == nullptr || session.modified_ms > newest->modified_ms))
      newest = &session;
  }
  if (newest != nullptr) return *newest;
  if (!search.problems.empty()) return search.problems.front();
  return Error{text::format("found no session{} in {}", is_latest ? " of this project" : "",
                            text::join(search.looked_in, ", ")),
               "Give --session a transcript's file."};
}

Result<Exit> brief_session(const std::string& name, std::optional<std::size_t> budget,
                           const Arguments& arguments, os::Console& console) {
  const transcript::Session session = TRY(newest_session(name));
  transcript::Auditor auditor;
  transcript::Handover handover;
  transcript::Both both(auditor, handover);
  const transcript::Format* const format = TRY(read_session(session, both));
  const report::AuditedSession audited{session.name(), format, auditor.finish()};
  const report::SessionBrief brief =
      report::session_brief(audited, handover, auditor.tests().state(), budget);
  const auto json = [&] {
    return json::Object{{"schema", "babel-brief/0.1"},
                        {"verdict", audited.audit.findings.empty() ? "PASS" : "REVIEW"},
                        {"markdown", brief.markdown},
                        {"omitted", brief.omitted}};
  };
  TRY(show({[&](const report::Style&) { return brief.markdown; }, json}, arguments, console));
  return Exit::pass;
}

}  // namespace babelci::app
