// Claude Code writes one record a line, each with the id of the one before.

#include <algorithm>
#include <deque>
#include <map>

#include "transcript/model/strings.hpp"
#include "transcript/readers/claude_queue.hpp"
#include "transcript/readers/content.hpp"
#include "transcript/readers/format.hpp"
#include "transcript/readers/tools.hpp"

namespace babelci::transcript {
namespace {

constexpr std::string_view user_refusal = "The user doesn't want to";

/// An error without an exit code is the host's, and the call did not run.
Ending claude_ending(std::string_view output, bool is_error) {
  if (is_error) {
    const bool ran = output.starts_with("Exit code ") || output.starts_with("Command timed out");
    return ran ? Ending::failed : Ending::refused;
  }
  const bool is_running = output.starts_with("Command running in background") ||
                          output.starts_with("Command was manually backgrounded") ||
                          output.starts_with("<persisted-output>") ||
                          contains(output.substr(0, 300), "<status>running</status>");
  return is_running ? Ending::running : Ending::succeeded;
}

bool is_from_a_person(json::View record) {
  const std::string_view origin = record["origin"]["kind"].text();
  return !record["isMeta"].is_true() && (origin.empty() || origin == "human");
}

class ClaudeReader final : public Reader {
 public:
  using Reader::Reader;

  bool skips(std::string_view start) const override {
    const std::string_view type = text_after(start.substr(0, start.find('{', 1)), R"("type":")");
    return has_chain_ && (type.starts_with("progress\"") || type.starts_with("api-request"));
  }

  void read(json::View record, std::size_t line) override {
    line_ = line;
    note_opening(record);
    const std::string_view type = record["type"].text();
    if (type != "progress") remember_id(record["uuid"].text());
    if (type == "assistant") {
      read_assistant(record);
    } else if (type == "user") {
      read_user(record);
    } else if (record["isSidechain"].is_true()) {
      return;
    } else if (type == "attachment") {
      read_attachment(record);
    } else if (type == "queue-operation") {
      queue_.read_operation(record["operation"].text(), text_of(record["content"], storage_), line);
    } else if (type == "system") {
      read_system(record);
    } else if (type == "file-history-snapshot") {
      tell_context(record["snapshot"]["trackedFileBackups"]);
    }
  }

 private:
  void note_opening(json::View record) {
    if (!has_chain_ && record["parentUuid"].exists()) {
      has_chain_ = true;
      if (!record["parentUuid"].is_null() || !record["logicalParentUuid"].is_null()) {
        listener_.on_gap({line_, Gap::Cause::starts_midway});
      }
    }
    if (!has_opened_ && record["cwd"].is_string()) {
      has_opened_ = true;
      listener_.on_opening({record["cwd"].text(), record["isSidechain"].is_true()});
    }
  }

  void remember_id(std::string_view id) {
    constexpr std::size_t remembered = 32;
    if (id.empty()) return;
    if (latest_ids_.size() == remembered) latest_ids_.pop_front();
    latest_ids_.emplace_back(id);
  }

  /// A prompt that has the same parent as an earlier one takes its place. Ids may be redacted or
  /// repeated, so the parent must be a record that came shortly before the first, and not just
  /// before this.
  void note_branch(std::string_view parent) {
    if (latest_ids_.size() < 2 || parent == latest_ids_.back()) return;
    const bool goes_on = parent == latest_ids_[latest_ids_.size() - 2];
    const auto earlier = prompt_after_.find(parent);
    if (!goes_on && earlier != prompt_after_.end()) {
      listener_.on_rewind({earlier->second});
    } else if (std::find(latest_ids_.begin(), latest_ids_.end(), parent) != latest_ids_.end()) {
      prompt_after_[std::string(parent)] = line_;
    }
  }

  void read_assistant(json::View record) {
    const bool by_subagent = record["isSidechain"].is_true();
    const json::View content = record["message"]["content"];
    const std::string_view text = text_of(content, storage_);
    if (!text.empty() && !by_subagent && !record["isApiErrorMessage"].is_true()) {
      listener_.on_message({Speaker::agent, line_, text});
    }
    for (const json::View part : content.items()) {
      if (part["type"].text() != "tool_use") continue;
      if (part["name"].text().ends_with("__AskUserQuestion")) question_id_ = part["id"].text();
      tell_call(listener_, {.line = line_,
                            .id = part["id"].text(),
                            .tool = part["name"].text(),
                            .input = part["input"],
                            .folder = record["cwd"].text(),
                            .by_subagent = by_subagent});
    }
  }

  void read_user(json::View record) {
    const json::View content = record["message"]["content"];
    for (const json::View part : content.items()) {
      if (part["type"].text() == "tool_result") read_result(part, record);
    }
    const std::string_view text = text_of(content, storage_);
    if (text.empty() || record["isSidechain"].is_true()) return;
    if (record["isCompactSummary"].is_true()) {
      const auto keeps = [this](std::string_view id) {
        return std::find(preserved_.begin(), preserved_.end(), id) != preserved_.end();
      };
      queue_.show_waiting();
      listener_.on_compaction({line_, text, keeps, {}, lacks_last_record_});
      prompt_after_.clear();
      return preserved_.clear();
    }
    queue_.see_recorded(text);
    if (!is_from_a_person(record)) {
      listener_.on_message({Speaker::injected, line_, text});
    } else if (record["planContent"].exists()) {
      listener_.on_message({Speaker::endorsed, line_, text});
    } else {
      note_branch(record["parentUuid"].text());
      tell_prompt(listener_, line_, text, record["uuid"].text());
    }
  }

  void read_result(json::View part, json::View record) {
    const std::string_view output = text_of(part["content"], storage_);
    CallResult result{line_, part["tool_use_id"].text(), output,
                      claude_ending(output, part["is_error"].is_true())};
    if (result.ending == Ending::failed)
      result.exit_code = number_after(output.substr(0, 16), "Exit code ");
    if (result.ending == Ending::succeeded) result.exit_code = 0;
    listener_.on_result(result);
    if (record["isSidechain"].is_true()) return;

    const json::View details = record["toolUseResult"];
    if (output.starts_with(user_refusal)) {
      tell_prompt(listener_, line_, text_after(output, "the user said:"), record["uuid"].text());
    } else if (output.starts_with("User has approved your plan") ||
               (!question_id_.empty() && result.id == question_id_)) {
      question_id_.clear();
      listener_.on_message({Speaker::endorsed, line_, output});
    } else if (details["answers"].is_object()) {
      for (const json::View answer : details["answers"].values()) {
        tell_answer(listener_, line_, answer.text(), details["questions"]);
      }
      for (const json::View note : details["annotations"].values()) {
        tell_answer(listener_, line_, note["notes"].text(), {});
      }
    } else if (output.starts_with("User has answered your questions")) {
      tell_quoted_answers(listener_, line_, output, {});
    }
  }

  void read_attachment(json::View record) {
    const json::View attachment = record["attachment"];
    if (attachment["type"].text() != "queued_command") {
      return tell_context(attachment);
    }
    const std::string_view mode = attachment["commandMode"].text();
    const std::string_view text = text_of(attachment["prompt"], storage_);
    if ((mode.empty() || mode == "prompt") && is_from_a_person(attachment) &&
        is_from_a_person(record)) {
      queue_.read_attachment(text, line_, record["uuid"].text());
    } else {
      queue_.see_recorded(text);
      listener_.on_message({Speaker::injected, line_, text});
    }
  }

  void tell_context(json::View value) {
    value.for_each_string([this](std::string_view text) {
      listener_.on_message({Speaker::context, line_, text});
    });
  }

  void read_system(json::View record) {
    if (record["subtype"].text() == "compact_boundary") {
      const std::string_view last = record["logicalParentUuid"].text();
      lacks_last_record_ =
          !last.empty() && !latest_ids_.empty() &&
          std::find(latest_ids_.begin(), latest_ids_.end(), last) == latest_ids_.end();
      preserved_.clear();
      for (const json::View id : record["compactMetadata"]["preservedMessages"]["uuids"].items()) {
        preserved_.emplace_back(id.text());
      }
    } else if (record["subtype"].text() == "local_command") {
      listener_.on_message({Speaker::context, line_, record["content"].text()});
    }
  }

  std::size_t line_ = 0;
  bool has_chain_ = start_ == Start::midway;
  bool has_opened_ = false;
  ClaudeQueue queue_{listener_};
  std::deque<std::string> latest_ids_;
  /// The line of the prompt that followed each record, since the last compaction.
  std::map<std::string, std::size_t, std::less<>> prompt_after_;
  bool lacks_last_record_ = false;
  std::string question_id_;  ///< Of a question that a tool from outside asks.
  std::vector<std::string> preserved_;
  std::string storage_;
};

bool is_claude_record(json::View record) {
  const std::string_view type = record["type"].text();
  return (record["parentUuid"].exists() && !type.empty()) ||
         (is_among("user assistant", type) && record["message"]["content"].exists()) ||
         (type == "queue-operation" && record["operation"].is_string()) ||
         (type == "file-history-snapshot" && record["snapshot"].exists()) ||
         (is_among("summary last-prompt", type) && record["leafUuid"].exists());
}

}  // namespace

constinit const Format claude_format{"claude", "Claude Code", is_claude_record,
                                     make_reader<ClaudeReader>};

}  // namespace babelci::transcript
