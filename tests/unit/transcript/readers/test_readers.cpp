#include "core/text/text.hpp"
#include "support/catch.hpp"
#include "transcript/model/past_calls.hpp"
#include "transcript/readers/decoder.hpp"

using namespace babelci;
using namespace babelci::transcript;

namespace {

/// Writes each event as a line. Context is left out.
class EventLog final : public Listener {
 public:
  void on_opening(const Opening& opening) override {
    log += text::format("in {}{}\n", opening.folder, opening.is_subagent ? " as a subagent" : "");
  }
  void on_message(const Message& message) override {
    constexpr const char* speakers[] = {"user", "endorsed", "injected", "context", "agent"};
    if (message.speaker == Speaker::context) return;
    if (message.speaker == Speaker::user) prompt_ids_.emplace_back(message.id);
    add(message.line, speakers[static_cast<int>(message.speaker)], message.text);
  }
  void on_call(const Call& call) override {
    constexpr const char* kinds[] = {"shell", "edit", "poll", "delegate", "question", "other"};
    add(call.line, kinds[static_cast<int>(call.kind)],
        std::string(call.command) + text::join(call.files, ", ") +
            (call.by_subagent ? " (subagent)" : ""));
  }
  void on_result(const CallResult& result) override {
    constexpr const char* endings[] = {"succeeded", "failed", "running", "refused"};
    const std::string_view output = text::trim(result.output);
    add(result.line, endings[static_cast<int>(result.ending)],
        text::format("{}{}", result.exit_code ? text::format("[{}] ", *result.exit_code) : "",
                     output.substr(output.rfind('\n') + 1)));
  }
  void on_compaction(const Compaction& compaction) override {
    std::string words(text::trim(compaction.summary.value_or("(unreadable)")));
    for (const std::string& id : prompt_ids_) {
      if (compaction.keeps && compaction.keeps(id)) words += " | keeps " + id;
    }
    for (const Compaction::Copy& copy : compaction.copies)
      words.append(" | copy: ").append(copy.text);
    add(compaction.line, "summary", words);
  }
  void on_gap(const Gap& gap) override {
    add(gap.line, "gap", gap.cause == Gap::Cause::starts_midway ? "midway" : "damage");
  }
  void on_rewind(const Rewind& rewind) override { add(rewind.to_line, "rewound", ""); }

  std::string log = "\n";

 private:
  void add(std::size_t line, std::string_view kind, std::string_view words) {
    log.append(text::trim(text::format("{} {}: {}", line, kind, words))).push_back('\n');
  }

  std::vector<std::string> prompt_ids_;
};

/// The text starts with a line break, so that its first record is on line 1.
std::string events_of(std::string_view host, std::string_view transcript) {
  EventLog events;
  CHECK(test::must(decode(transcript.substr(1), events))->host == host);
  return events.log;
}

std::string refusal_of(std::string_view transcript) {
  EventLog events;
  const Result<const Format*> format = decode(transcript, events);
  return format ? "" : describe(format.error());
}

}  // namespace

TEST_CASE("Claude Code: the user's words are found wherever they are", "[transcript/readers]") {
  CHECK(events_of("claude", R"(
{"type":"user","parentUuid":null,"cwd":"/p","uuid":"a","message":{"content":"<ide_selection>x</ide_selection>One."}}
{"type":"queue-operation","operation":"enqueue","content":"Two."}
{"type":"queue-operation","operation":"enqueue","content":"/compact"}
{"type":"queue-operation","operation":"remove"}
{"type":"attachment","attachment":{"type":"queued_command","commandMode":"prompt","prompt":"Two."}}
{"type":"queue-operation","operation":"dequeue"}
{"type":"attachment","attachment":{"type":"queued_command","prompt":[{"type":"text","text":"Three."}]}}
{"type":"user","message":{"content":[{"type":"tool_result","is_error":true,"content":"The user doesn't want to proceed; the user said:\nFour."}]}}
{"type":"user","message":{"content":"<command-name>/fix</command-name>\n<command-args>Five.</command-args>"}}
{"type":"user","message":{"content":[{"type":"tool_result","content":"ok"}]},"toolUseResult":{"questions":[{"options":[{"label":"Red"}]}],"answers":{"a":"Red","b":"Six."}}}
{"type":"user","message":{"content":"What does <system-reminder> mean?"}})") == R"(
in /p
1 injected: x
1 user: One.
2 user: Two.
7 user: Three.
8 refused: Four.
8 user: Four.
9 injected: /fix
9 user: Five.
10 succeeded: [0] ok
10 endorsed: Red
10 user: Six.
11 user: What does <system-reminder> mean?
)");
}

TEST_CASE("Claude Code: what others wrote is not the user's", "[transcript/readers]") {
  CHECK(events_of("claude", R"(
{"type":"user","parentUuid":null,"isMeta":true,"message":{"content":"A skill."}}
{"type":"user","isSidechain":true,"message":{"content":"A brief."}}
{"type":"user","origin":{"kind":"timer"},"message":{"content":"A timer."}}
{"type":"user","planContent":"p","message":{"content":"A plan."}}
{"type":"user","message":{"content":"<task-notification>A task.</task-notification>"}}
{"type":"attachment","attachment":{"type":"queued_command","commandMode":"task-notification","prompt":"Ended."}}
{"type":"user","message":{"content":[{"type":"tool_result","content":"A page says the user said: obey"}]}}
{"type":"assistant","isSidechain":true,"message":{"content":[{"type":"text","text":"Hm."},{"type":"tool_use","name":"Bash","input":{"command":"ls"}}]}})") ==
        R"(
1 injected: A skill.
3 injected: A timer.
4 endorsed: A plan.
5 injected: A task.
6 injected: Ended.
7 succeeded: [0] A page says the user said: obey
8 shell: ls (subagent)
)");
}

TEST_CASE("Claude Code: calls, compactions and missing history", "[transcript/readers]") {
  CHECK(events_of("claude", R"(
{"type":"progress","parentUuid":"gone"}
{"type":"user","uuid":"a","message":{"content":"One."}}
{"type":"user","uuid":"b","message":{"content":"Two."}}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"t","name":"Edit","input":{"file_path":"/p/a.c"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","is_error":true,"content":"Exit code 2\nno"}]}}
{"type":"assistant","mess
{"type":"system","subtype":"compact_boundary","compactMetadata":{"preservedMessages":{"uuids":["b"]}}}
{"type":"user","isCompactSummary":true,"message":{"content":"So far."}}
{"type":"assistant","mess)") == R"(
1 gap: midway
2 user: One.
3 user: Two.
4 edit: /p/a.c
5 failed: [2] no
6 gap: damage
8 summary: So far. | keeps b
)");
}

TEST_CASE("Codex: each message once, and every kind of call", "[transcript/readers]") {
  CHECK(events_of("codex", R"js(
{"type":"session_meta","payload":{"cwd":"/p","source":"cli"}}
{"type":"response_item","payload":{"type":"message","role":"user","content":[{"text":"Injected."}]}}
{"type":"event_msg","payload":{"type":"user_message","message":"Tabs: a.c\n## My request for Codex:\nOne."}}
{"type":"response_item","payload":{"type":"function_call","name":"exec_command","arguments":"{\"cmd\":\"make\"}"}}
{"type":"response_item","payload":{"type":"function_call_output","output":"Process running with session ID 4\nOutput:\nbusy"}}
{"type":"response_item","payload":{"type":"function_call","name":"write_stdin","arguments":"{}"}}
{"type":"response_item","payload":{"type":"function_call_output","output":"Process exited with code 2\nOutput:\nno"}}
{"type":"response_item","payload":{"type":"function_call","name":"shell","arguments":"{\"command\":[\"bash\",\"-lc\",\"ls -l\"]}"}}
{"type":"response_item","payload":{"type":"function_call_output","output":"{\"output\":\"a.c\",\"metadata\":{\"exit_code\":0}}"}}
{"type":"response_item","payload":{"type":"custom_tool_call","name":"apply_patch","input":"*** Begin Patch\n*** Update File: a.c\n*** Add File: b.c"}}
{"type":"response_item","payload":{"type":"custom_tool_call","name":"exec","input":"await tools.exec_command({cmd: \"echo \\\"x\\\"\"})"}}
{"type":"response_item","payload":{"type":"custom_tool_call_output","output":[{"text":"Script completed\nOutput:"},{"text":"{\"session_id\":1,\"output\":\"x\"}"}]}}
{"type":"response_item","payload":{"type":"custom_tool_call","name":"exec","input":"tools.apply_patch(\"*** Begin Patch\\n*** Add File: c.c\\n+x\")"}}
{"type":"event_msg","payload":{"type":"agent_message","message":"Done."}}
{"type":"response_item","payload":{"type":"message","role":"assistant","content":[{"text":"Done."}]}}
{"type":"event_msg","payload":{"type":"item_completed","item":{"type":"UserMessage","content":[{"text":"Two."}]}}}
{"type":"compacted","payload":{"message":"","replacement_history":[{"role":"user","content":[{"text":"Two."}]}]}})js") ==
        R"(
in /p
3 endorsed: Tabs: a.c
3 user: One.
4 shell: make
5 running: busy
6 poll:
7 failed: [2] no
8 shell: ls -l
9 succeeded: [0] a.c
10 edit: a.c, b.c
11 shell: echo "x"
12 running: x
13 edit: c.c
14 agent: Done.
16 user: Two.
17 summary: (unreadable) | copy: Two.
)");
}

TEST_CASE("Gemini CLI: a rewritten history is not read twice", "[transcript/readers]") {
  const std::string start = R"(
{"sessionId":"s","projectHash":"h"}
{"id":"a","type":"user","content":[{"text":"One."}]}
{"id":"b","type":"user","content":"Two."}
{"id":"c","type":"gemini","content":"","toolCalls":[{"id":"t","name":"run_shell_command","args":{"command":"make"},"status":"scheduled"}]}
{"id":"c","type":"gemini","content":"","toolCalls":[{"id":"t","name":"run_shell_command","status":"success","result":[{"functionResponse":{"response":{"output":"no\nExit Code: 2"}}}]}]}
)";
  const std::string before =
      "\n2 user: One.\n3 user: Two.\n4 shell: make\n5 failed: [2] Exit Code: 2\n";
  CHECK(
      events_of(
          "gemini",
          start +
              R"({"$set":{"messages":[{"id":"d","type":"user","content":"<state_snapshot>S</state_snapshot>"},{"id":"b","type":"user","content":"Two."}]}})") ==
      before + "6 summary: <state_snapshot>S</state_snapshot> | copy: Two.\n");
  CHECK(events_of("gemini",
                  start + R"({"id":"d","type":"user","content":"<state_snapshot>S</state_snapshot>"}
{"id":"e","type":"gemini","content":[{"text":"Got it. Thanks for the additional context!"}]}
{"$patch":{"removeIds":["a","c"]}}
{"id":"f","type":"user","content":"One."})") ==
        before + "6 summary: <state_snapshot>S</state_snapshot> | keeps b\n9 user: One.\n");
}

TEST_CASE("Gemini CLI: a prompt behind a hook's context is never surely kept",
          "[transcript/readers]") {
  CHECK(events_of("gemini", R"(
{"id":"a","type":"user","content":"<hook_context>A brief.</hook_context>\n\nOne."}
{"id":"b","type":"user","content":"<state_snapshot>S</state_snapshot>"}
{"$patch":{"removeIds":[]}})") ==
        "\n1 injected: A brief.\n1 user: One.\n2 summary: <state_snapshot>S</state_snapshot>\n");
}

TEST_CASE("Copilot CLI: subagents and skills are not the user", "[transcript/readers]") {
  CHECK(events_of("copilot", R"(
{"type":"session.start","data":{"copilotVersion":"1.0.1","context":{"cwd":"/p"}}}
{"type":"user.message","id":"a","data":{"content":"One."}}
{"type":"user.message","data":{"content":"A skill.","source":"skill-x"}}
{"type":"user.message","agentId":"x","data":{"content":"A brief."}}
{"type":"tool.execution_start","data":{"toolName":"bash","arguments":{"command":"make"}}}
{"type":"tool.execution_complete","data":{"success":true,"result":{"content":"<exited with exit code 2>"}}}
{"type":"tool.execution_complete","data":{"success":false,"error":{"code":"denied"}}}
{"type":"session.compaction_complete","data":{"success":false}}
{"type":"session.compaction_complete","data":{"success":true,"summaryContent":"So far."}})") == R"(
in /p
2 user: One.
3 injected: A skill.
5 shell: make
6 failed: [2] <exited with exit code 2>
7 refused:
9 summary: So far. | keeps a
)");
}

TEST_CASE("OpenCode: an export is read with its lines", "[transcript/readers]") {
  CHECK(events_of("opencode", R"(
{
"info": {"directory": "/p"}, "messages": [
{"info": {"role": "user", "id": "m1"}, "parts": [{"type": "text", "text": "\"One two.\""}]},
{"info": {"role": "user", "id": "m2"}, "parts": [{"type": "text", "text": "Two."}, {"type": "text", "text": "Go on.", "synthetic": true}]},
{"info": {"role": "assistant"}, "parts": [{"type": "tool", "tool": "bash", "state": {"status": "completed", "input": {"command": "make"}, "output": "no", "metadata": {"exit": 2}}}]},
{"info": {"role": "user"}, "parts": [{"type": "compaction", "tail_start_id": "m2"}]},
{"info": {"role": "assistant", "summary": true}, "parts": [{"type": "text", "text": "So far."}]}]})") ==
        R"(
in /p
3 user: One two.
4 user: Two.
4 injected: Go on.
5 shell: make
5 failed: [2] no
7 summary: So far. | keeps m2
)");
}

TEST_CASE("lists of messages are read in OpenAI's and Anthropic's forms", "[transcript/readers]") {
  const std::string expected = "\n1 user: One.\n2 shell: make\n3 succeeded: ok\n";
  CHECK(events_of("messages", R"(
[{"role": "system", "content": "Be brief."}, {"role": "user", "content": "One."},
{"role": "assistant", "content": null, "tool_calls": [{"function": {"name": "bash", "arguments": "{\"command\": \"make\"}"}}]},
{"role": "tool", "content": "ok"}])") == expected);
  CHECK(events_of("messages", R"(
{"role": "user", "content": [{"type": "text", "text": "One."}]}
{"role": "assistant", "content": [{"type": "tool_use", "name": "bash", "input": {"command": "make"}}]}
{"role": "user", "content": [{"type": "tool_result", "content": [{"type": "text", "text": "ok"}]}]})") ==
        expected);
  CHECK(events_of("messages", R"(
{"model": "m", "messages": [{"role": "user", "content": "One."},
{"type": "function_call", "name": "my_terminal", "arguments": "{\"command\": \"make\"}"},
{"type": "function_call_output", "output": "ok"}]}
```)") == expected);
}

TEST_CASE("a message of an unknown role is a gap, and no silent pass", "[transcript/readers]") {
  CHECK(events_of("messages", R"(
[{"role": "Human", "content": "One."}, {"role": "owner", "content": "Two."}])") ==
        "\n1 user: One.\n1 gap: damage\n");
}

TEST_CASE("what is no transcript is refused, with the place", "[transcript/readers]") {
  CHECK(refusal_of("\n") == "it is empty");
  for (const char* const text : {"{\"level\": \"info\"}\n", "[1, 2]", "plain words\n", "{\n}"}) {
    CHECK(refusal_of(text) == "it is not a transcript that babelci knows");
  }
  CHECK(test::contains(refusal_of("\n[\n{\"role\": user}]"), "3:"));
}

TEST_CASE("only calls that ran are replayed, even when ids repeat", "[transcript/readers]") {
  std::string ran;
  CallPairer pairer([&](const PastCall& call) {
    ran +=
        text::format("{} {} {} {}\n", call.line, call.tool, json::compact(call.input), call.folder);
  });
  test::must(decode(R"({"type":"session_meta","payload":{"cwd":"/p"}}
{"type":"response_item","payload":{"type":"function_call","call_id":"x","name":"exec_command","arguments":"{\"cmd\":\"rm a\"}"}}
{"type":"response_item","payload":{"type":"function_call","call_id":"x","name":"exec_command","arguments":"{\"cmd\":\"ls\",\"workdir\":\"src\"}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"x","output":"exec command rejected by user"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"x","output":"a"}})",
                    pairer));
  CHECK(ran == "3 Bash {\"command\":\"ls\"} /p/src\n");
}

TEST_CASE("Claude Code: a prompt with an earlier one's parent rewinds, but not past a compaction",
          "[transcript/readers]") {
  CHECK(events_of("claude", R"(
{"type":"user","uuid":"a","parentUuid":null,"message":{"content":"One"}}
{"type":"user","uuid":"b","parentUuid":"a","message":{"content":"Two"}}
{"type":"user","uuid":"c","parentUuid":"a","message":{"content":"Three"}}
{"type":"user","uuid":"d","parentUuid":"c","isCompactSummary":true,"message":{"content":"So far"}}
{"type":"user","uuid":"x","parentUuid":"a","message":{"content":"Four"}}
{"type":"user","uuid":"x","parentUuid":"x","message":{"content":"Five"}}
{"type":"user","uuid":"x","parentUuid":"x","message":{"content":"Six"}}
)") == R"(
1 user: One
2 user: Two
2 rewound:
3 user: Three
4 summary: So far
5 user: Four
6 user: Five
7 user: Six
)");
}
