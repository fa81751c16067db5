#pragma once

#include <string>
#include <string_view>

#include "core/text/text.hpp"
#include "transcript/audit/auditor.hpp"

namespace babelci::test {

/// Plays a session to an Auditor, one line an event.
class Session {
 public:
  Session& user(std::string_view text) { return say(transcript::Speaker::user, text); }
  Session& agent(std::string_view text) { return say(transcript::Speaker::agent, text); }

  Session& say(transcript::Speaker speaker, std::string_view text) {
    const std::string id = std::to_string(++line_);
    auditor.on_message({speaker, line_, text, id});
    return *this;
  }

  Session& run(std::string_view command, std::string_view output, std::int64_t exit_code = 0) {
    const auto ending = exit_code == 0 ? transcript::Ending::succeeded : transcript::Ending::failed;
    return call(transcript::ToolKind::shell, command, output, ending, exit_code);
  }

  Session& edit(std::string_view file) {
    auditor.on_call({++line_, "id", "Edit", {}, transcript::ToolKind::edit, {}, {file}});
    auditor.on_result({++line_, "id", file});
    return *this;
  }

  Session& call(transcript::ToolKind kind, std::string_view command, std::string_view output,
                transcript::Ending ending = transcript::Ending::succeeded,
                std::optional<std::int64_t> exit_code = {}) {
    auditor.on_call({++line_, "id", "Tool", {}, kind, command});
    auditor.on_result({++line_, "id", output, ending, exit_code});
    return *this;
  }

  Session& summary(std::optional<std::string_view> text) {
    auditor.on_compaction({++line_, text});
    return *this;
  }

  /// The codes of the findings, then the reasons for what was not checked.
  std::string outcome() {
    const transcript::Audit audit = auditor.finish();
    std::vector<std::string_view> names;
    for (const transcript::Finding& finding : audit.findings)
      names.push_back(info(finding.code).name);
    for (const transcript::Unchecked& unchecked : audit.unchecked)
      names.push_back(info(unchecked.doubt).name);
    return text::join(names, " ");
  }

  /// The fate of each instruction.
  std::string fates() {
    std::vector<std::string_view> names;
    for (const transcript::Instruction& one : auditor.finish().instructions)
      names.push_back(name_of(one.fate));
    return text::join(names, " ");
  }

  transcript::Auditor auditor;

 private:
  std::size_t line_ = 0;
};

}  // namespace babelci::test
