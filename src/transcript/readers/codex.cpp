// Codex records both what the model was given (`response_item`) and what the user was shown
// (`event_msg`). Only the second tells the user's words from injected text.

#include <algorithm>

#include "transcript/model/strings.hpp"
#include "transcript/readers/codex_script.hpp"
#include "transcript/readers/content.hpp"
#include "transcript/readers/format.hpp"
#include "transcript/readers/tools.hpp"

namespace babelci::transcript {
namespace {

/// Editors put their own context first, and the user's words after this.
constexpr std::string_view request_heading = "## My request for Codex:";

/// The lines that Codex puts before a command's output.
std::string_view header_of(std::string_view output) {
  const std::string_view start = output.substr(0, 300);
  return start.substr(0, start.find("Output:"));
}

bool was_refused(std::string_view output) {
  for (const std::string_view start :
       {"exec command rejected", "exec_command failed", "patch rejected", "aborted by user",
        "apply_patch verification failed", "Command blocked by", "Tool call blocked by"}) {
    if (output.starts_with(start)) return true;
  }
  return output.starts_with("Script failed") && contains(output, "exec_command failed for");
}

class CodexReader final : public Reader {
 public:
  using Reader::Reader;

  bool skips(std::string_view start) const override {
    const std::string_view type = text_after(start.substr(0, 120), R"("payload":{"type":")");
    return is_among("token_count reasoning exec_command_end patch_apply_end",
                    type.substr(0, type.find('"')));
  }

  void read(json::View record, std::size_t line) override {
    line_ = line;
    const std::string_view type = record["type"].text();
    const json::View payload = record["payload"];
    if (type == "response_item") {
      if (!record["metadata"]["compaction_output"].is_true()) read_item(payload);
    } else if (type == "event_msg") {
      read_event(payload);
    } else if (type == "compacted") {
      read_compaction(payload);
    } else if (type == "session_meta" && !has_opened_) {
      has_opened_ = true;
      is_subagent_ = payload["source"]["subagent"].exists();
      listener_.on_opening({payload["cwd"].text(), is_subagent_});
    }
  }

 private:
  void read_event(json::View event) {
    const std::string_view type = event["type"].text();
    if (type == "user_message") {
      tell_user(event["message"].text());
    } else if (type == "agent_message") {
      tell_agent(event["message"].text());
    } else if (type == "task_started") {
      last_prompt_.clear();
    } else if (type == "item_completed") {
      const json::View item = event["item"];
      if (item["type"].text() == "UserMessage") tell_user(text_of(item["content"], storage_));
      if (item["type"].text() == "AgentMessage") tell_agent(text_of(item["content"], storage_));
    }
  }

  void read_item(json::View item) {
    const std::string_view type = item["type"].text();
    const std::string_view id = item["call_id"].text();
    if (type == "message") {
      const std::string_view text = text_of(item["content"], storage_);
      if (item["role"].text() == "assistant") return tell_agent(text);
      listener_.on_message({Speaker::context, line_, text});
    } else if (type == "function_call" || type == "custom_tool_call") {
      const json::View input = type == "function_call" ? item["arguments"] : item["input"];
      read_call({line_, id, item["name"].text(), input});
    } else if (type == "local_shell_call") {
      read_call({line_, id, "local_shell", item["action"]});
    } else if (type.ends_with("_call_output")) {
      read_output(id, text_of(item["output"], storage_));
    }
  }

  void read_call(Call call) {
    last_reply_.clear();
    call.by_subagent = is_subagent_;
    if (call.tool == "exec" && call.input.is_string()) return tell_script(listener_, call);
    if (call.tool == "request_user_input") questions_ = call.input.text();
    tell_call(listener_, std::move(call));
  }

  void read_output(std::string_view id, std::string_view output) {
    CallResult result{line_, id, output};
    const json::View fields = output.starts_with('{') ? inner_.parse(output) : json::View();
    const std::string_view header = header_of(output);
    ScriptOutput script;
    bool is_running = contains(header, "running with ");
    if (fields["output"].is_string()) {
      result.output = fields["output"].text();
      result.exit_code = fields["metadata"]["exit_code"].integer();
    } else if (header.starts_with("Script ")) {
      script = unwrap_script_output(output);
      result.output = script.text;
      is_running = is_running || script.is_running;
    } else {
      result.exit_code =
          number_after(header, header.starts_with("Exit code") ? "code: " : "with code ");
    }
    result.ending = is_running ? Ending::running : ending_for(result.exit_code);
    if (was_refused(output)) result.ending = Ending::refused;
    listener_.on_result(result);
    if (fields["answers"].is_object()) tell_answers(fields["answers"]);
  }

  void tell_answers(json::View answers) {
    json::Document document;
    const json::View questions = document.parse(questions_);
    for (const json::View to_one : answers.values()) {
      for (const json::View answer : to_one["answers"].items()) {
        tell_answer(listener_, line_, answer.text(), questions);
      }
    }
  }

  void read_compaction(json::View payload) {
    Compaction compaction{line_, std::nullopt};
    if (!payload["message"].text().empty()) compaction.summary = payload["message"].text();
    for (const json::View item : payload["replacement_history"].items()) {
      if (item["role"].text() != "user") continue;
      for (const json::View part : item["content"].items()) {
        compaction.copies.push_back({part["text"].text()});
      }
    }
    last_reply_.clear();
    listener_.on_compaction(compaction);
  }

  void tell_user(std::string_view text) {
    if (text == last_prompt_) return;
    last_prompt_ = text;
    last_reply_.clear();
    if (is_subagent_) return listener_.on_message({Speaker::injected, line_, text});
    if (const std::size_t at = text.find(request_heading); at != std::string_view::npos) {
      listener_.on_message({Speaker::endorsed, line_, text.substr(0, at)});
      text.remove_prefix(at + request_heading.size());
    }
    tell_prompt(listener_, line_, text);
  }

  void tell_agent(std::string_view text) {
    if (text.empty() || text == last_reply_) return;
    last_reply_ = text;
    last_prompt_.clear();
    listener_.on_message({Speaker::agent, line_, text});
  }

  std::size_t line_ = 0;
  bool has_opened_ = false;
  bool is_subagent_ = false;
  // One message can have two records.
  std::string last_prompt_;
  std::string last_reply_;
  std::string questions_;
  std::string storage_;
  json::Document inner_;
};

bool is_codex_record(json::View record) {
  return record["payload"].is_object() &&
         is_among("session_meta response_item event_msg turn_context compacted",
                  record["type"].text());
}

}  // namespace

constinit const Format codex_format{"codex", "Codex", is_codex_record, make_reader<CodexReader>};

}  // namespace babelci::transcript
