#include <algorithm>
#include <mutex>
#include <numeric>

#include "core/base/parallel.hpp"
#include "core/base/time.hpp"
#include "core/base/try.hpp"
#include "core/json/encoding.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "transcript/audit/judged.hpp"
#include "transcript/commands/commands.hpp"
#include "transcript/readers/decoder.hpp"
#include "transcript/report/audit.hpp"
#include "transcript/store/sessions.hpp"

namespace babelci::app {
namespace {

using transcript::Session;

struct AuditJob {
  const transcript::CallJudge& judge;
  std::optional<std::string> summary{};
};

Result<report::AuditedSession> audit_one(const Session& session, const AuditJob& job) try {
  transcript::JudgedAuditor judged(job.judge);
  const transcript::Format* const format = TRY(read_session(session, judged.listener()));
  transcript::Auditor& auditor = judged.auditor();
  if (job.summary) auditor.on_compaction({auditor.last_line() + 1, *job.summary});
  return report::AuditedSession{session.name(), format, auditor.finish()};
} catch (const std::bad_alloc&) {
  return Error{.message = "one of its records does not fit in memory",
               .hint = "Audit it alone, or where there is more memory.",
               .file = session.name()};
}

/// The largest go first, so that no core is left with one at the end.
std::vector<Result<report::AuditedSession>> audit_each(const std::vector<Session>& sessions,
                                                       const AuditJob& job, os::Console& console) {
  std::vector<std::size_t> order(sessions.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return sessions[a].bytes > sessions[b].bytes;
  });
  std::vector<Result<report::AuditedSession>> results(sessions.size(), Error{});
  std::mutex terminal;
  std::size_t done = 0;
  parallel_for(order.size(), [&](std::size_t turn) {
    results[order[turn]] = audit_one(sessions[order[turn]], job);
    const std::lock_guard lock(terminal);
    console.progress(text::format("audited {} of {} sessions", ++done, sessions.size()));
  });
  return results;
}

Result<std::string> read_summary(const std::string& path, os::Console& console) {
  std::string bytes = TRY(path == "-" ? console.read_input() : os::read_file(path));
  const json::Encoding encoding = json::take_byte_order_mark(bytes);
  return encoding == json::Encoding::utf8 ? bytes : json::utf16_to_utf8(bytes, encoding);
}

Error nothing_to_audit(const transcript::Search& search, const Arguments& arguments) {
  const std::string places = text::join(search.looked_in, ", ");
  if (arguments.has("FILE")) {
    return {text::format("found no transcript in {}", places),
            "Name a session's file, or give no operand to audit this project's."};
  }
  if (places.empty())
    return {"HOME is not set, so there is nowhere to look for sessions",
            "Name a transcript, or a folder of them."};
  if (arguments.has("--all"))
    return {text::format("found no session in {}", places),
            "Name a transcript, or see an audit in `babelci demo`."};
  return {text::format("found no session of this project in {}", places),
          "Add --all for every project's sessions, or name a transcript."};
}

}  // namespace

Result<Exit> audit_sessions(const Arguments& arguments, os::Console& console,
                            const transcript::CallJudge& judge) {
  const bool is_named = arguments.has("FILE");
  const bool takes_all = arguments.has("--all");
  if (is_named && takes_all) return Error{"--all contradicts naming a file", "Drop one of them."};
  const std::vector<std::string> roots = transcript::project_roots(TRY(os::current_folder()));
  const transcript::Search search =
      is_named ? transcript::sessions_at(arguments.values("FILE"))
               : transcript::find_sessions(takes_all ? std::vector<std::string>() : roots);
  AuditJob job{judge};
  if (const auto path = arguments.value("--summary")) {
    if (search.sessions.size() > 1) {
      return Error{
          text::format("--summary is of one session, and there are {}", search.sessions.size()),
          "Name that session's file."};
    }
    job.summary = TRY(read_summary(*path, console));
  }

  report::SessionAudits audits{
      {}, search.problems, os::environment("HOME").value_or(""), takes_all};
  std::vector<Result<report::AuditedSession>> results = audit_each(search.sessions, job, console);
  for (std::size_t at = 0; at < results.size(); ++at) {
    const Session& session = search.sessions[at];
    if (!results[at]) {
      Error error = results[at].error();
      const bool is_no_transcript = session.is_candidate && transcript::is_other_file(error) &&
                                    (!is_named || session.path.ends_with(".json"));
      if (!is_no_transcript) audits.unread.push_back(std::move(error));
    } else if (!session.is_incidental || !results[at]->audit.findings.empty()) {
      if (!is_named) results[at]->day = iso_time(session.modified_ms / 1000).substr(0, 10);
      audits.sessions.push_back(*std::move(results[at]));
    }
  }
  for (const Error& error : audits.unread) console.error(error);
  if (audits.sessions.empty()) {
    if (audits.unread.empty()) return nothing_to_audit(search, arguments);
    return Exit::could_not_check;
  }

  const auto detail =
      arguments.has("--verbose") ? report::AuditDetail::everything : report::AuditDetail::gravest;
  TRY(show(
      {[&](const report::Style& style) { return report::sessions_text(audits, detail, style); },
       [&] { return report::sessions_json(audits); },
       [&] { return report::sessions_sections(audits); }},
      arguments, console));
  return audits.needs_review() && arguments.has("--strict") ? Exit::review : Exit::pass;
}

}  // namespace babelci::app
