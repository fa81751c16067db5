"""Whole sessions, told to `hook run` event by event."""

import hashlib
import json
import re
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
        names = [path.name for path in self.sessions.iterdir()]
        self.assertEqual(len({name[:16] for name in names}), 50)
        self.assertEqual(self.sessions.stat().st_mode & 0o777, 0o700)
        for name in names:
            self.assertRegex(name, r"^[0-9a-f]{16}(\.handoff|\.expect|\.start)?\.json$")

    def test_it_has_the_musts_of_each_enclosing_project(self):
        (self.folder / "api").mkdir()
        self.babelci("init", "--task", "api", cwd=self.folder / "api")
        self.babelci("add", "must", "Version every route.", cwd=self.folder / "api")
        text = context(self.send("SessionStart", cwd=str(self.folder / "api")))
        self.assertLess(text.index("Version every route."), text.index(RULE))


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
        self.assertEqual(self.constraints(), [])

    def test_only_the_users_own_words_count(self):
        timer = "Check the build.\nmust: x"
        self.send("PreToolUse", tool_name="CronCreate", tool_input={"prompt": timer})
        for fields in ({"prompt": "must: x", "agent_id": "a"}, {"prompt": timer},
                       {"prompt": "<task-notification>\n</task-notification>\nMUST: x"},
                       {"prompt": '<teammate-message id="a">\nMUST: x'},
                       {"prompt": "must: x", "source": "schedule_wakeup"}):
            self.assertEqual(self.send("UserPromptSubmit", **fields), {})
        self.send("UserPromptSubmit", prompt="<ide_selection>\n</ide_selection>\nmust: x\n"
                  "</ide_selection>\nmust: Use <b> for names.")
        self.assertEqual(self.constraints(), [("MUST", "Use <b> for names.")])

    def test_a_prompt_may_begin_with_a_pasted_message_of_ours(self):
        self.send("UserPromptSubmit", prompt="babelci: no such file\nWhy?\nmust: Never push.")
        self.assertIn("Never push.", self.babelci("brief").stdout)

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
        self.assertNotIn("Rule 1.", self.babelci("hook", "doctor", exit=1).stdout)

    def test_a_must_is_recorded_even_when_no_state_can_be_kept(self):
        shutil.rmtree(self.folder / ".git/babelci", ignore_errors=True)
        self.write(".git/babelci", "a file")
        self.assertIn("cannot", self.send("UserPromptSubmit", prompt="must: x")["systemMessage"])
        self.assertEqual(self.constraints(), [("MUST", "x")])

    def test_too_many_lines_and_a_cut_off_prompt_are_reported(self):
        cut = self.event("UserPromptSubmit", prompt="must: x")[:-3]
        for event in (cut, self.event("UserPromptSubmit", prompt="must: x\n" * 201)):
            self.assertIn("NOT recorded", self.raw("claude", event)["systemMessage"])

    def test_version_1_state_still_opens(self):
        state = self.folder / ".babel/state"
        stem = state / "sessions" / hashlib.sha256(b"claude s").hexdigest()[:16]
        stem.parent.mkdir(parents=True)
        shutil.copy(ROOT / "tests/data/hooks/session-1.json", f"{stem}.json")
        shutil.copy(self.folder / HANDOFF, f"{stem}.handoff.json")
        shutil.copy(ROOT / "tests/data/hooks/waiting-1.json", state / "waiting.json")
        self.lose()
        reply = self.send("Stop")
        self.assertIsNone(ruling(reply), "the record says that two stops were blocked")
        self.assertIn(RULE, reply["systemMessage"])
        self.assertIn("Keep the old export.", (self.folder / HANDOFF).read_text())

    def test_the_first_list_of_rules_still_opens(self):
        self.write(".git/babelci/top/prompt-rules.json",
                   (ROOT / "tests/data/hooks/prompt-rules-1.json").read_text())
        self.assertIn("Keep the logs.", context(self.send("SessionStart")))


class RulesAndGit(HookTest):
    WORDS = "Keep the logs."

    def setUp(self):
        super().setUp()
        self.commit()
        self.send("SessionStart", source="startup")
        self.send("UserPromptSubmit", prompt=f"must: {self.WORDS}")

    def is_clean(self):
        return not self.run_program("git", "status", "--porcelain").stdout

    def test_a_discarded_rule_is_written_back(self):
        for discard in ("git reset -q --hard", "git restore .", "git stash -q && git stash drop"):
            self.run_program("sh", "-c", f"{discard} && git clean -fdq")
            self.assertIn(self.WORDS, self.send("Stop")["systemMessage"])
            self.assertIn(self.WORDS, (self.folder / ".babel/expect.json").read_text())

    def test_a_stashed_rule_holds_and_the_stash_still_pops(self):
        self.run_program("git", "stash", "-q")
        self.assertIn(self.WORDS, context(self.send("UserPromptSubmit", prompt="Go on.")))
        self.assertEqual(self.send("UserPromptSubmit", prompt="Go on."), {})
        self.assertIn(self.WORDS, context(self.send("SessionStart", source="compact")))
        self.run_program("git", "stash", "pop", "-q")
        self.babelci("verify")

    def test_it_holds_on_other_branches_without_changing_them_until_it_is_retired(self):
        self.run_program("git", "branch", "old")
        self.commit()
        self.run_program("git", "checkout", "-q", "old")
        text = context(self.send("SessionStart", source="startup"))
        self.assertIn(self.WORDS, text)
        self.assertTrue(self.is_clean())
        self.babelci("retire", re.search(r"\[(C-\w+)\]", text)[1], "--reason", "They moved.")
        self.assertNotIn(self.WORDS, context(self.send("SessionStart", source="startup")))


class Tools(HookTest):
    def setUp(self):
        super().setUp()
        self.authorize()

    def test_each_verdict_in_each_host(self):
        for host, held in (("claude", "ask"), ("codex", "deny"), ("gemini", "deny")):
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
        for text in ("", "[]", "{}", whole[:9], whole[:-5],
                     self.event("PreToolUse", tool_name=None)):
            self.assertEqual(ruling(self.raw("claude", text)), "deny", text)
        cut_stop = self.event("AfterAgent", "gemini", prompt="abc")[:-3]
        self.assertIsNone(ruling(self.raw("gemini", cut_stop)))
        self.assertEqual(self.before("echo \udc00 \U0001F600 \\ud800"), {})
        self.write(".babel/intent.json", "{")
        self.assertIn("intent.json", json.dumps(self.before("ls")))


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

    def test_clear_keeps_the_baseline_under_a_new_id(self):
        self.lose()
        self.send("SessionStart", source="clear", session_id="next")
        self.assertIn(RULE, self.send("Stop", session_id="next")["reason"])

    def test_with_its_state_gone_it_compares_with_head(self):
        self.commit()
        shutil.rmtree(self.sessions)
        self.lose()
        self.send("UserPromptSubmit", prompt="Go on.")
        self.obey(self.send("Stop")["reason"])
        self.assertIn(RULE, (self.folder / HANDOFF).read_text())

    def test_a_look_at_another_branch_keeps_the_baseline(self):
        self.commit()
        self.run_program("sh", "-c", "git branch old && git checkout -qb f && "
                         "babelci next --new-task u && babelci add decision New. --id D2")
        self.commit()
        self.send("SessionStart", source="startup")
        self.run_program("git", "checkout", "-q", "old")
        self.assertEqual(self.send("Stop"), {})
        self.lose()
        self.assertIn(RULE, self.send("Stop")["reason"])
        self.run_program("git", "checkout", "-qf", "f")
        self.lose("decisions")
        self.assertIn("D2", self.send("Stop")["reason"])

    def test_vanished_pins_and_a_vanished_folder_are_named_and_can_be_restored(self):
        self.babelci("pin")
        self.send("SessionStart", source="startup")
        for gone in (".babel/expect.json", ".babel"):
            self.run_program("rm", "-r", gone)
            reason = self.send("Stop")["reason"]
            self.assertIn(".babel", reason)
            self.obey(reason)
            self.assertEqual(self.send("Stop"), {})
            self.assertIn(RULE, (self.folder / ".babel/expect.json").read_text())

    def test_pins_are_missed_in_an_expectation_that_names_no_task(self):
        self.babelci("pin")
        pins = self.read_json(".babel/expect.json")
        del pins["task_id"]
        self.write(".babel/expect.json", pins)
        self.send("SessionStart")
        self.write(".babel/expect.json", {**pins, "required_constraints": []})
        self.obey(self.send("Stop")["reason"])
        self.assertEqual(self.read_json(".babel/expect.json"), pins)

    def test_a_folder_that_was_gone_before_the_session_is_only_mentioned(self):
        self.commit()
        for gone in (".babel", ".git/babelci"):
            self.run_program("rm", "-r", gone)
            self.send("SessionStart", source="startup")
            reply = self.send("Stop")
            self.assertIsNone(ruling(reply))
            self.assertIn("git restore .babel", reply["systemMessage"])

    def test_a_loss_in_an_enclosing_project_has_a_cure_that_works_from_within(self):
        inner = self.folder / "api"
        inner.mkdir()
        self.babelci("init", "--task", "api", cwd=inner)
        self.lose()
        self.obey(self.send("Stop", cwd=str(inner))["reason"], cwd=inner)
        self.assertEqual(self.send("Stop", cwd=str(inner)), {})

    def test_a_broken_expectation_goes_to_the_user(self):
        self.write(".babel/expect.json", "{")
        reply = self.send("Stop")
        self.assertIsNone(ruling(reply))
        self.assertIn("expect.json", reply["systemMessage"])


if __name__ == "__main__":
    unittest.main()
