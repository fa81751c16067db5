"""What differs between the hosts, on the events that their real clients sent."""

import json
import sys
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from harness import ROOT  # noqa: E402
from hook_events import RULE, HookTest, context, recorded, ruling  # noqa: E402

DONE, AGAIN, UNSURE = "BLOCK", "{}", "REVALIDATION_REQUIRED"


class Replay(HookTest):
    def replay(self, host, change=lambda event: event, is_named=True):
        self.write(".babel/intent.json", (ROOT / "tests/data/events/intent.json").read_text())
        self.babelci("guard", "authorize")
        briefs = 0
        for entry in recorded(host):
            entry = json.loads(json.dumps(entry).replace("/scratch/", f"{self.home}/"))
            words = entry["arguments"].split()[:4 if is_named else 3]
            answer = self.babelci(*words, stdin=json.dumps(change(entry["event"]))).stdout
            reply = json.loads(answer or "{}")
            self.assertEqual([ruling(reply)] if ruling(reply) else [], entry["reply"], entry)
            briefs += RULE in answer
            for record in entry.get("transcript", []):
                self.append(entry["event"]["transcript_path"], record)
        self.assertIn(briefs, (2, 3) if host == "gemini" else (2,), "the agent's, the subagent's")
        self.assertIn("Keep the logs.", (self.folder / ".babel/expect.json").read_text())
        self.assertNotIn("unknown", self.babelci("guard", "status", exit=None).stdout.lower())

    def test_claude(self):
        self.replay("claude")

    def test_codex(self):
        self.replay("codex")

    def test_gemini(self):
        self.replay("gemini")

    def test_copilot(self):
        self.replay("copilot")

    def test_copilot_when_the_hook_line_names_no_event(self):
        self.replay("copilot", is_named=False)

    def test_opencode(self):
        self.replay("opencode")

    def test_a_newer_clients_fields_are_passed_over(self):
        self.replay("claude", lambda event: {**event, "timestamp": 1, "new": [{"cwd": "/"}]})


class Outcomes(HookTest):
    def setUp(self):
        super().setUp()
        self.authorize()

    def check(self, host, before, cases):
        for number, (name, fields, expected) in enumerate(cases):
            with self.subTest(fields):
                call = {"toolArgs" if host == "copilot" else "tool_input":
                        {"command": f"send {number}"}, "tool_use_id": f"c{number}"}
                self.assertEqual(self.send(before, host, **call), {})
                self.send(name, host, **call, **fields)
                self.assertIn(expected, json.dumps(self.send(before, host, **call)))

    def test_claude(self):
        self.check("claude", "PreToolUse", [
            ("PostToolUse", {"tool_response": {"backgroundTaskId": "b"}}, UNSURE),
            ("PostToolUseFailure", {"error": "Exit code 1\nrefused"}, AGAIN),
            ("PostToolUseFailure", {"error": "Exit code 137"}, UNSURE),
            ("PostToolUseFailure", {"error": "Command timed out"}, UNSURE),
            ("PostToolUseFailure", {"is_interrupt": True}, UNSURE)])

    def test_claudes_monitor_has_only_started_and_may_have_no_command(self):
        call = {"tool_name": "Monitor", "tool_input": {"command": "send"}}
        self.send("PreToolUse", **call)
        self.send("PostToolUse", **call)
        self.assertIn(UNSURE, json.dumps(self.send("PreToolUse", **call)))
        self.assertEqual(
            self.send("PreToolUse", tool_name="Monitor", tool_input={"ws": {"url": "ws://a"}}), {})

    def test_codex_without_a_transcript(self):
        self.check("codex", "PreToolUse", [
            ("PostToolUse", {"tool_response": response}, expected) for response, expected in (
                ("Exit code: 0\nOutput:\nExit code: 1", DONE), ({"exit_code": 0}, DONE),
                ("Wall time: 1\nProcess exited with code 2\nOutput:\n", AGAIN),
                ("sent\nExit code: 1", UNSURE))])

    def test_codex_with_a_transcript_that_lags(self):
        path = str(self.home / "rollout.jsonl")
        (ending,) = next(one["transcript"] for one in recorded("codex") if "transcript" in one)
        for status, expected in ((0, DONE), (3, AGAIN), (137, UNSURE)):
            call = {"tool_input": {"command": f"send {status}"}, "transcript_path": path,
                    "tool_use_id": f"c{status}"}
            self.send("PreToolUse", "codex", **call)
            self.send("PostToolUse", "codex", **call)
            ending["payload"]["item"].update(id=f"c{status}", exit_code=status,
                                             aggregated_output="x" * 100_000)
            self.append(path, ending)
            again = {**call, "tool_use_id": "later"}
            self.assertIn(UNSURE, json.dumps(self.send("PreToolUse", "codex", **again,
                                                       session_id="another")))
            self.assertIn(expected, json.dumps(self.send("PreToolUse", "codex", **again)))

    def test_gemini(self):
        summary = {"llmContent": "It sent the mail."}
        self.check("gemini", "BeforeTool", [
            ("AfterTool", {"tool_response": response}, expected) for response, expected in (
                ({"llmContent": "Output: a\nExit Code: 1\nb\nProcess Group PGID: 7"}, DONE),
                ({"llmContent": "Output: \nSignal: 9"}, UNSURE),
                ({"llmContent": "Command was cancelled by user"}, UNSURE),
                ({"llmContent": "Command injection detected: substitution is blocked"}, AGAIN),
                ({"error": {"type": "sandbox_expansion_required"}}, UNSURE), (summary, UNSURE),
                ({**summary, "returnDisplay": "Command exited with code: 2"}, AGAIN))])

    def test_copilot(self):
        self.check("copilot", "preToolUse", [
            ("postToolUse", {"toolResult": {"resultType": kind, "textResultForLlm": text}}, then)
            for kind, text, then in (
                ("success", "<a with exit code 0>\n<command still running>", UNSURE),
                ("success", "a\n<exited with exit code 0>", DONE), ("denied", "", AGAIN))])

    def test_opencode(self):
        self.check("opencode", "PreToolUse", [
            ("PostToolUse", {"tool_response": {"metadata": {"exit": None}}}, UNSURE)])


class Compaction(HookTest):
    def after_call(self, host="gemini", **fields):
        name = "AfterTool" if host == "gemini" else "postToolUse"
        return context(self.send(name, host, **fields))

    def test_gemini_is_briefed_only_when_its_transcript_gains_a_summary(self):
        at = {"transcript_path": str(self.home / "chat.jsonl")}

        def summarise(words):
            self.append(at["transcript_path"], {"$set": {"messages": [{"type": "user", "content": [
                {"text": f"<state_snapshot>{words}</state_snapshot>"}]}]}})
            self.send("PreCompress", "gemini", **at)

        summarise("Before the session was resumed.")
        self.send("SessionStart", "gemini", **at)
        self.assertEqual(self.send("BeforeAgent", "gemini", prompt="Go.", **at), {})
        summarise("Before the session was resumed.")
        self.assertEqual(self.after_call(**at), "")
        summarise("First.")
        self.assertIn(RULE, self.after_call(**at))
        summarise("The same turn is never cut.")
        self.assertEqual(self.after_call(**at), "")
        summarise("After the turn's last call.")
        self.assertIn(RULE, context(self.send("BeforeAgent", "gemini", prompt="Go.", **at)))

    def test_gemini_without_a_transcript_is_briefed_once_a_turn(self):
        self.send("PreCompress", "gemini")
        self.assertEqual(self.after_call(), "")
        self.assertIn(RULE, context(self.send("BeforeAgent", "gemini", prompt="Go.")))

    def test_a_sure_compaction_is_followed_by_one_brief(self):
        for host, name in (("gemini", "PreCompress"), ("copilot", "preCompact")):
            self.assertEqual(self.send(name, host, trigger="manual"), {})
            self.assertIn(RULE, self.after_call(host))
            self.assertEqual(self.after_call(host), "")


class Cursor(HookTest):
    """No client was run, so these events follow its documentation."""

    def tell(self, name, host="cursor", **fields):
        return self.raw(host, json.dumps({
            "conversation_id": "s", "cursor_version": "2.4", "hook_event_name": name,
            "workspace_roots": [str(self.folder)], **fields}))

    def shell(self, command, name="preToolUse", **fields):
        return self.tell(name, tool_name="Shell", tool_input={"command": command}, **fields)

    def test_a_session(self):
        self.authorize()
        self.assertIn(RULE, self.tell("sessionStart")["additional_context"])
        self.tell("preCompact", trigger="auto")
        self.assertEqual(self.tell("beforeSubmitPrompt", prompt="must: x"), {"continue": True})
        self.assertEqual(self.shell("send"), {})
        reply = self.shell("send", "postToolUse", tool_output='{"exitCode":0}')
        self.assertIn(RULE, context(reply))
        for command in ("send", "ship", "dropdb a"):
            self.assertEqual(self.shell(command)["permission"], "deny")
        self.lose()
        self.assertEqual(self.tell("stop", status="aborted", loop_count=0), {})
        self.assertIn(RULE, self.tell("stop", status="completed", loop_count=0)["followup_message"])
        self.assertEqual(self.tell("stop", status="completed", loop_count=1), {})

    def test_a_rule_for_one_mcp_tool_holds_without_the_servers_name(self):
        self.write(".babel/intent.json", {"babel_intent": "0.2", "rules": [
            {"id": "a", "effect": "block", "tool": "mcp__mail__purge"},
            {"id": "b", "effect": "block", "tool": "mcp__bank__*"}]})
        self.assertEqual(ruling(self.tell("preToolUse", tool_name="MCP:purge")), "deny")
        self.assertEqual(self.tell("preToolUse", tool_name="MCP:send"), {})

    def test_claude_codes_hooks_answer_only_in_the_absence_of_its_own(self):
        self.authorize()
        self.assertEqual(self.shell("ship", host="claude")["hookSpecificOutput"][
            "permissionDecision"], "deny")
        self.babelci("hook", "install", "cursor")
        self.assertEqual(self.shell("send", host="claude"), {})
        self.assertEqual(self.shell("send"), {})
        self.assertEqual(self.tell("sessionStart", host="claude"), {})


if __name__ == "__main__":
    unittest.main()
