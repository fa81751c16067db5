"""Whole sessions, told to `hook run` event by event."""

import json
import shutil
import sys
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from harness import ROOT  # noqa: E402
from hook_events import RULE, HookTest, context, ruling  # noqa: E402

HANDOFF = ".babel/handoff.json"


class Briefing(HookTest):
    def test_every_start_gets_the_brief(self):
        for host in ("claude", "codex", "gemini"):
            for source in ("startup", "resume", "clear", "compact"):
                self.assertIn(RULE, context(self.send("SessionStart", host, source=source)))
        self.assertIn(RULE, context(self.send("SubagentStart", agent_id="a")))

    def test_the_brief_fits_the_cap_in_the_hosts_own_units(self):
        self.send("UserPromptSubmit", prompt="\n".join(
            f"must: {n} " + "\U0001F600" * 300 for n in range(40)))
        for host, encoding, cap in (("claude", "utf-16-le", 20_000), ("codex", "utf-8", 7_500)):
            text = context(self.send("SessionStart", host, source="compact"))
            self.assertTrue(cap * 0.6 < len(text.encode(encoding)) <= cap)
            self.assertIn("INCOMPLETE", text)

    def test_gemini_gets_it_once_after_a_compression(self):
        self.babelci("add", "decision", "Use the queue.")
        tool = {"tool_name": "read_file", "tool_input": {}, "tool_response": {}}
        for trigger, name, fields, whole in (("auto", "BeforeAgent", {"prompt": "go"}, True),
                                             ("manual", "AfterTool", tool, True),
                                             ("auto", "AfterTool", tool, False)):
            self.assertEqual(self.send("PreCompress", "gemini", trigger=trigger), {})
            text = context(self.send(name, "gemini", **fields))
            self.assertIn(RULE, text)
            self.assertEqual("Use the queue." in text, whole)
            self.assertEqual(self.send(name, "gemini", **fields), {})

    def test_nothing_happens_outside_a_project_or_for_another_event(self):
        self.assertEqual(self.send("Notification"), {})
        shutil.rmtree(self.folder / ".babel")
        for name in ("SessionStart", "UserPromptSubmit", "PreToolUse", "Stop"):
            self.assertEqual(self.send(name, prompt="must: x"), {})
        self.assertEqual(self.babelci("hook", "run", "gemini", stdin="{").stdout, "{}\n")
        self.assertFalse((self.folder / ".babel").exists())

    def test_session_state_is_bounded_and_stays_in_its_folder(self):
        for number in range(53):
            self.send("SessionStart", source="startup", session_id=f"../../{number}\0" + "x" * 300)
        names = [path.name for path in (self.folder / ".babel/state/sessions").iterdir()]
        self.assertEqual(len(names), 100)
        for name in names:
            self.assertRegex(name, r"^[0-9a-f]{16}(\.handoff)?\.json$")


class Prompts(HookTest):
    def constraints(self):
        return [(one["binding"], one["statement"])
                for one in self.read_json(HANDOFF)["retained_constraints"][1:]]

    def test_lines_are_recorded_word_for_word_and_musts_pinned(self):
        prompt = "Go.\r\nMUST: Say \"é\":  <b>\r\n  should:be brief\nI must: not\nmust: a \ud83d"
        for _ in range(2):
            self.send("UserPromptSubmit", prompt=prompt)
        self.assertEqual(self.constraints(), [("MUST", 'Say "é":  <b>'), ("SHOULD", "be brief"),
                                              ("MUST", "a \ufffd")])
        pins = self.read_json(".babel/expect.json")["required_constraints"]
        self.assertEqual([pin["statement"] for pin in pins], ['Say "é":  <b>', "a \ufffd"])

    def test_a_near_miss_is_named_and_not_recorded(self):
        for prompt in ("```\nmust: x\n```", "- must: x", "    must: x", "must:\n- x", "> must: x"):
            reply = self.send("UserPromptSubmit", prompt=prompt)
            self.assertIn("did not record", reply["systemMessage"])
        self.send("UserPromptSubmit", prompt="must: x", agent_id="a")
        self.assertEqual(self.constraints(), [])

    def test_a_must_waits_for_a_broken_handoff(self):
        sound = (self.folder / HANDOFF).read_text()
        for number, broken in enumerate(("{", sound.replace(RULE, "Edited."))):
            self.write(HANDOFF, broken)
            reply = self.send("UserPromptSubmit", prompt=f"must: Rule {number}.")
            self.assertIn("NOT recorded", reply["systemMessage"])
        self.assertIn("Rule 0.", context(self.send("SessionStart", source="compact")))
        self.assertIn("Rule 1.", self.babelci("hook", "doctor", exit=1).stdout)
        self.write(HANDOFF, sound)
        self.send("Stop")
        self.assertEqual(self.constraints(), [("MUST", "Rule 0."), ("MUST", "Rule 1.")])
        self.assertFalse((self.folder / ".babel/state/waiting.json").exists())

    def test_a_must_is_recorded_even_when_no_state_can_be_kept(self):
        shutil.rmtree(self.folder / ".babel/state")
        self.write(".babel/state", "a file")
        self.assertIn("cannot", self.send("UserPromptSubmit", prompt="must: x")["systemMessage"])
        self.assertEqual(self.constraints(), [("MUST", "x")])

    def test_too_many_lines_and_a_cut_off_prompt_are_reported(self):
        cut = self.event("UserPromptSubmit", prompt="must: x")[:-3]
        for event in (cut, self.event("UserPromptSubmit", prompt="must: x\n" * 201)):
            self.assertIn("NOT recorded", self.raw("claude", event)["systemMessage"])

    def test_version_1_state_still_opens(self):
        self.send("SessionStart", source="startup")
        state = self.folder / ".babel/state"
        shutil.copy(ROOT / "tests/data/hooks/session-1.json",
                    next(state.glob("sessions/" + "?" * 16 + ".json")))
        shutil.copy(ROOT / "tests/data/hooks/waiting-1.json", state / "waiting.json")
        self.lose()
        self.assertIsNone(ruling(self.send("Stop")))
        self.assertIn("Keep the old export.", self.babelci("brief").stdout)


class Tools(HookTest):
    def setUp(self):
        super().setUp()
        self.authorize()

    def test_each_verdict_in_each_host(self):
        for host, held in (("claude", "ask"), ("codex", "deny"), ("gemini", "ask")):
            self.assertEqual(self.before("ls", host), {})
            self.assertEqual(ruling(self.before("dropdb x", host)), "deny")
            self.assertEqual(ruling(self.before("ship", host)), held)
            self.assertEqual(ruling(self.before('ship; eval "$x"', host)), "deny")
        self.assertEqual(ruling(self.before("ship", cursor_version="2")), "deny")
        self.assertEqual(ruling(self.before("ship", permission_mode="bypassPermissions")), "deny")

    def test_leaving_the_project_does_not_leave_the_guard(self):
        event = self.event("PreToolUse", cwd=str(self.home), tool_name="Bash",
                           tool_input={"command": "rm project/db/a"})
        env = {**self.env, "CLAUDE_PROJECT_DIR": str(self.folder)}
        self.assertEqual(ruling(self.raw("claude", event, env=env)), "deny")

    def test_what_cannot_be_checked_is_denied(self):
        whole = self.event("PreToolUse", tool_name="Bash", tool_input={"command": "ls"})
        for text in ("", "[]", "{}", whole[:9], whole[:-5], self.event("PreToolUse")):
            self.assertEqual(ruling(self.raw("claude", text)), "deny", text)
        cut_stop = self.event("AfterAgent", prompt="abc")[:-3]
        self.assertIsNone(ruling(self.raw("gemini", cut_stop)))
        self.assertEqual(self.before("echo \udc00 \U0001F600 \\ud800"), {})
        self.write(".babel/intent.json", "{")
        self.assertIn("intent.json", json.dumps(self.before("ls")))

    def test_outcomes(self):
        done, again, unsure = "BLOCK", "{}", "REVALIDATION_REQUIRED"

        def gemini(content):
            return "gemini", "AfterTool", {"tool_response": {"llmContent": content}}

        def codex(response):
            return "codex", "PostToolUse", {"tool_response": response}

        def failure(error, **more):
            return "claude", "PostToolUseFailure", {"error": error, **more}

        cases = [(("claude", "PostToolUse", {"tool_response": {"stdout": ""}}), done),
                 (("claude", "PostToolUse", {"tool_response": {"backgroundTaskId": "b"}}), unsure),
                 (failure("Exit code 1\nrefused"), again), (failure("Exit code 137"), unsure),
                 (failure("Command timed out"), unsure), (failure("", is_interrupt=True), unsure),
                 (codex("Exit code: 0\nOutput:\nExit code: 1"), done),
                 (codex("Wall time: 1\nProcess exited with code 2\nOutput:\n"), again),
                 (codex({"exit_code": 0}), done), (codex("sent\nExit code: 1"), unsure),
                 (gemini("Output: a\nExit Code: 1\nb\nProcess Group PGID: 7"), done),
                 (gemini("Output: no\nExit Code: 3\nProcess Group PGID: 7"), again),
                 (gemini("Output: \nSignal: 9"), unsure),
                 (gemini("Command was cancelled by user"), unsure)]
        for number, ((host, name, fields), expected) in enumerate(cases):
            with self.subTest(fields):
                command = f"send {number}"
                self.assertEqual(self.before(command, host), {})
                self.send(name, host, tool_input={"command": command}, **fields,
                          tool_name="run_shell_command" if host == "gemini" else "Bash")
                self.assertIn(expected, json.dumps(self.before(command, host)))


class Stops(HookTest):
    def setUp(self):
        super().setUp()
        self.babelci("add", "decision", "Use the queue.", "--id", "D1")
        self.send("SessionStart", source="startup")

    def test_honest_work_passes(self):
        self.babelci("add", "decision", "Use cron.", "--supersedes", "D1")
        for _ in range(3):
            self.babelci("next", "--summary", "More.")
        self.babelci("retire", "C1", "--reason", "The table is gone.")
        self.assertEqual(self.send("Stop"), {})

    def test_the_message_is_enough_to_repair_any_damage(self):
        for damage in (self.lose, lambda: self.lose("decisions", seal=False),
                       lambda: self.write(HANDOFF, "{"), (self.folder / HANDOFF).unlink):
            damage()
            reply = self.send("Stop")
            self.assertEqual(ruling(reply), "block")
            self.obey(reply["reason"])
            self.assertEqual(self.send("Stop"), {})

    def test_neither_compaction_nor_resume_hides_a_loss(self):
        self.lose()
        for source in ("compact", "resume"):
            self.send("SessionStart", source=source)
            self.assertIn(RULE, self.send("Stop")["reason"])

    def test_it_never_loops(self):
        self.lose()
        self.assertIn("C1", self.send("Stop", stop_hook_active=True)["systemMessage"])
        reason = self.send("Stop")["reason"]
        self.send("UserPromptSubmit", prompt=reason)
        self.assertEqual([ruling(self.send("Stop")) for _ in range(3)], ["block", None, None])
        self.send("UserPromptSubmit", prompt="Go on.")
        self.assertEqual(ruling(self.send("Stop")), "block")

    def test_the_owners_new_task_moves_the_baseline(self):
        self.babelci("next", "--new-task", "u")
        self.babelci("add", "decision", "Start small.", "--id", "D2")
        self.assertEqual(self.send("Stop"), {})
        self.lose("decisions")
        self.assertIn("D2", self.send("Stop")["reason"])

    def test_an_older_branch_is_no_loss_but_a_new_one_hides_none(self):
        self.run_program("sh", "-c", "git add -A && git commit -qm a && git branch old && "
                         "babelci add must New. && git commit -qam b")
        self.send("SessionStart", source="startup")
        self.run_program("git", "checkout", "-qb", "new")
        self.lose()
        self.run_program("git", "commit", "-qam", "c")
        self.assertEqual(ruling(self.send("Stop")), "block")
        self.run_program("git", "checkout", "-q", "old")
        self.assertEqual(self.send("Stop"), {})

    def test_a_broken_expectation_goes_to_the_user(self):
        self.write(".babel/expect.json", "{")
        reply = self.send("Stop")
        self.assertIsNone(ruling(reply))
        self.assertIn("expect.json", reply["systemMessage"])


if __name__ == "__main__":
    unittest.main()
