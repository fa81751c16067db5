// Copilot CLI writes one event a line. A subagent's events lie among the others, with an `agentId`.

#include "transcript/model/strings.hpp"
#include "transcript/readers/content.hpp"
#include "transcript/readers/format.hpp"
#include "transcript/readers/tools.hpp"

namespace babelci::transcript {
namespace {

class CopilotReader final : public Reader {
 public:
  using Reader::Reader;

  void read(json::View record, std::size_t line) override {
    const std::string_view type = record["type"].text();
    const json::View data = record["data"];
    const bool by_subagent = record["agentId"].is_string() || data["parentToolCallId"].is_string();
    if (type == "tool.execution_start") {
      tell_call(listener_, {.line = line,
                            .id = data["toolCallId"].text(),
                            .tool = data["toolName"].text(),
                            .input = data["arguments"],
                            .by_subagent = by_subagent});
    } else if (type == "tool.execution_complete") {
      read_result(data, line);
    } else if (by_subagent) {
      return;
    } else if (type == "user.message") {
      read_prompt(data, line, record["id"].text());
    } else if (type == "assistant.message" && !data["content"].text().empty()) {
      listener_.on_message({Speaker::agent, line, data["content"].text()});
    } else if (type == "system.message" || type == "system.notification") {
      listener_.on_message({Speaker::context, line, data["content"].text()});
    } else if (type == "session.compaction_complete" && !data["success"].is_false()) {
      read_compaction(data, line);
    } else if (type == "session.start") {
      const std::string_view version = data["copilotVersion"].text();
      repeats_prompts_ = !version.empty() && !version.starts_with("0.");
      listener_.on_opening({data["context"]["cwd"].text()});
    }
  }

 private:
  void read_prompt(json::View data, std::size_t line, std::string_view id) {
    const std::string_view source = data["source"].text();
    if (source.empty() || source == "user")
      return tell_prompt(listener_, line, data["content"].text(), id);
    listener_.on_message({Speaker::injected, line, data["content"].text()});
  }

  void read_result(json::View data, std::size_t line) {
    CallResult result{line, data["toolCallId"].text(), data["result"]["content"].text()};
    const std::string_view last_line = result.output.substr(result.output.rfind('\n') + 1);
    result.exit_code = data["shellExecution"]["exitCode"].integer();
    if (!result.exit_code) result.exit_code = number_after(last_line, " with exit code ");
    result.ending = ending_for(result.exit_code);
    if (last_line.starts_with("<command ") && !result.exit_code) result.ending = Ending::running;
    if (data["success"].is_false() && !result.exit_code) {
      result.ending = result.output.empty() ? Ending::refused : Ending::failed;
    }
    listener_.on_result(result);
    if (result.output.starts_with("User selected: ")) {
      listener_.on_message({Speaker::endorsed, line, text_after(result.output, ": ")});
    } else if (result.output.starts_with("User responded: ") &&
               !contains(result.output, "The user is not available")) {
      listener_.on_message({Speaker::user, line, text_after(result.output, ": ")});
    }
  }

  void read_compaction(json::View data, std::size_t line) {
    Compaction compaction{line, std::nullopt};
    if (!data["summaryContent"].text().empty()) compaction.summary = data["summaryContent"].text();
    if (repeats_prompts_) compaction.keeps = [](std::string_view) { return true; };
    listener_.on_compaction(compaction);
  }

  /// Version 1 gives the model every prompt again beside a summary, and does not record that.
  bool repeats_prompts_ = start_ == Start::midway;
};

bool is_copilot_record(json::View record) {
  const std::string_view type = record["type"].text();
  return record["data"].is_object() &&
         (is_among("session.start session.resume user.message assistant.message", type) ||
          type.starts_with("tool.execution_") || type.starts_with("session.compaction_"));
}

}  // namespace

constinit const Format copilot_format{"copilot", "Copilot CLI", is_copilot_record,
                                      make_reader<CopilotReader>};

}  // namespace babelci::transcript
