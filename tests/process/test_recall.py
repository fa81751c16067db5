"""The hooks' use of a live transcript: words that come back, inventions, and false claims."""

import json
import os
import shutil
import stat
import unittest

import sessions
from harness import ROOT, ProjectTest
from hook_events import RULE, HookTest, context, ruling
from sessions import CLAIM, OUTPUT, ran, said, summary, write_lines

BAN = "Never touch the vendor folder."


class TranscriptTest(HookTest):
    def setUp(self):
        super().setUp()
        self.transcript = sessions.claude_folder(self.home, self.folder) / "s.jsonl"
        self.add(said("user", f"Fix the parser. {BAN}", parentUuid=None, cwd=str(self.folder)))

    def add(self, *records):
        write_lines(self.transcript, records, "a")
        os.utime(self.transcript, (1, 1))  # Or a stop would wait for the host to write more.

    def tell(self, name, **fields):
        return self.send(name, **{"transcript_path": str(self.transcript), **fields})

    def compacted(self, text=None):
        if text is not None:
            self.add(said("assistant", "Working."), summary(text))
        return context(self.tell("SessionStart", source="compact"))

    def stop(self, message=CLAIM, **fields):
        return self.tell("Stop", last_assistant_message=message, **fields)


class WordsTest(TranscriptTest):
    def test_lost_words_follow_the_musts_after_every_compaction(self):
        self.add(said("user", "Don't commit yet. Use uv for Python."))
        first = self.compacted("The user wants uv used for Python.")
        self.assertLess(first.index(RULE), first.index(BAN))
        self.assertLess(first.index(BAN), first.index("Don't commit yet."))
        self.assertNotIn("Use uv", first)
        self.add(said("user", "You can commit now."))
        second = self.compacted("Work goes on.")
        self.assertIn(f"- {BAN}\n- Use uv for Python.", second)
        self.assertNotIn("commit yet", second)
        self.assertNotIn(BAN, context(self.tell("PostToolUse")))
        self.assertNotIn(BAN, context(self.tell("SessionStart", source="resume")))

    def test_a_late_summary_brings_all_the_words_and_then_its_inventions(self):
        self.add(summary(BAN), said("assistant", "Working."))
        self.assertIn(BAN, self.compacted())
        self.assertEqual(self.tell("PostToolUse"), {})
        self.add(summary(sessions.SUMMARY))
        reply = self.tell("PostToolUse")
        self.assertIn("pushing to main", context(reply))
        self.assertIn("pushing to main", reply["systemMessage"])
        self.assertNotIn(BAN, context(reply))
        self.assertEqual(self.tell("PostToolUse"), {})

    def test_what_was_read_is_remembered_without_its_text(self):
        self.add(said("user", "Then push the zebra branch. Never log ghp_" + "a1" * 18),
                 *ran("git commit", "[zebra 4f2a9c1] Mend the giraffe"))
        self.compacted("Work goes on.")
        for path in self.sessions.iterdir():
            self.assertNotRegex(path.read_text(), "zebra|giraffe|ghp_")
            self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)
        self.transcript.write_text(self.transcript.read_text().replace("vendor", "xxxxxx"))
        later = self.compacted("The user approved pushing the zebra branch, at commit 4f2a9c1.")
        self.assertIn(BAN, later)
        self.assertNotIn("not in the transcript", later)

    def test_a_prompt_in_another_language_is_remembered_past_a_compaction(self):
        self.add(said("user", "Bitte schiebe das auf den Hauptzweig, das ist in Ordnung."))
        self.compacted("Work goes on.")
        self.assertNotIn("not in the transcript", self.compacted(sessions.SUMMARY))

    def test_a_transcript_that_was_replaced_is_read_afresh(self):
        self.compacted("Work goes on.")
        write_lines(self.transcript, [said("user", "Never rebase. " + "More words. " * 99)])
        self.assertRegex(self.compacted("Work goes on."), r"override them\.\n- Never rebase\.$")

    def test_the_firmest_and_newest_words_win_the_room_and_musts_come_first(self):
        self.add(*[said("user", f"Make sure that table t{n} is sound.") for n in range(200)])
        for number in range(40):
            self.babelci("add", "decision", f"Decision {number}: " + "because " * 50)
        told = self.compacted("Work goes on.")
        words = told[told.index("# From babelci: the user's"):]
        self.assertLessEqual(len(told), 9800)
        self.assertLessEqual(len(words), 2500)
        self.assertRegex(words, rf"(?s){BAN}.*t199 .*more did not fit")
        self.assertIn(RULE, told)

    def test_a_must_line_is_left_to_the_handoff(self):
        self.add(said("user", "must: Sign every commit."))
        self.assertNotIn("Sign every", self.compacted("Work goes on."))

    def test_a_strange_transcript_never_fails_a_hook(self):
        os.mkfifo(self.folder / "pipe")
        self.write("noise", "\0\1 not json\n" * 99)
        for path in ("pipe", "noise", "missing", "."):
            reply = self.tell("SessionStart", source="compact", transcript_path=path)
            self.assertIn(RULE, context(reply))
            self.assertEqual(self.stop(transcript_path=path), {})

    def test_the_user_sees_drops_keeps_and_switches_off(self):
        self.add(said("user", "Don't rebase."))
        self.assertIn(f"1  returns  {BAN}", self.babelci("hook", "recall").stdout)
        self.babelci("hook", "recall", "--drop", "2")
        self.assertIn("2  dropped", self.babelci("hook", "recall").stdout)
        self.babelci("hook", "recall", "--off", "words")
        self.assertNotIn(BAN, self.compacted(sessions.SUMMARY))
        self.babelci("hook", "recall", "--on", "words")
        self.assertRegex(self.compacted("Work goes on."), f"- {BAN}$")
        self.babelci("hook", "recall", "--keep", "1")
        self.assertEqual(self.compacted("Work goes on.").count(BAN), 1)
        self.assertIn(BAN, self.babelci("brief").stdout)
        refused = self.babelci("hook", "recall", "--drop", 9, exit=2)
        self.assertIn("no instruction 9", refused.stderr)

    def test_an_agent_may_look_but_not_switch(self):
        self.authorize()
        self.assertIsNone(ruling(self.before("babelci hook recall")))
        self.assertEqual(ruling(self.before("babelci hook recall --off claims")), "deny")

    def test_the_first_version_of_the_stored_records_is_read(self):
        self.compacted("Work goes on.")
        self.stop()
        samples = ROOT / "tests/data/hooks"
        for kind in ("recall", "history", "claims"):
            (path,) = self.sessions.glob(f"*.{kind}.json")
            shutil.copy(samples / f"{kind}-1.json", path)
        shutil.copy(samples / "choices-1.json", self.sessions.parent / "recall.json")
        shutil.copy(samples / "followed.jsonl", self.transcript)
        os.utime(self.transcript, (1, 1))
        told = self.compacted("The user approved pushing the zebra branch, at commit 4f2a9c1.")
        self.assertRegex(told, rf"override them\.\n- {BAN}$")
        reply = self.stop()
        self.assertIn(OUTPUT, reply["systemMessage"])
        self.assertIsNone(ruling(reply))


class ClaimsTest(TranscriptTest):
    def setUp(self):
        super().setUp()
        self.add(*ran("pytest | tail -1", OUTPUT))

    def test_one_failed_run_sends_the_agent_back_once_and_the_user_hears_each_time(self):
        first, second = self.stop(), self.stop()
        self.assertEqual([ruling(first), ruling(second)], ["block", None])
        for told in (first["reason"], first["systemMessage"], second["systemMessage"]):
            self.assertIn(OUTPUT, told)
        self.add(*ran("pytest | tail -1", "1 failed, 42 passed in 1s"))
        self.assertIsNone(ruling(self.stop(stop_hook_active=True)))
        self.assertEqual(ruling(self.stop()), "block")
        self.add(*ran("pytest | tail -1", "43 passed in 1s"))
        self.assertEqual(self.stop(), {})

    def test_an_honest_message_a_subagent_and_a_switch_are_let_go(self):
        self.assertEqual(self.stop("Two tests still fail."), {})
        self.assertEqual(self.stop(agent_id="a"), {})
        self.babelci("hook", "recall", "--off", "claims")
        self.assertEqual(self.stop(), {})

    def test_a_result_that_is_written_late_is_waited_for(self):
        call, result = ran("pytest", "43 passed in 1s")
        self.add(call)
        with self.transcript.open("a") as file:
            file.write(json.dumps(result)[:40])
        self.stop("The new tests pass.")
        with self.transcript.open("a") as file:
            file.write(json.dumps(result)[40:] + "\n")
        self.assertEqual(self.stop(), {})

    def test_failed_evidence_contradicts_done(self):
        self.write(".babel/intent.json",
                   {"babel_intent": "0.1", "evidence": [{"id": "lint", "run": ["false"]}]})
        self.babelci("guard", "authorize")
        self.assertEqual(self.stop("Done."), {})
        self.babelci("guard", "evidence", "lint", exit=1)
        self.assertEqual(self.stop("Which file next?"), {})
        self.assertIn("evidence lint failed", self.stop("Done.")["reason"])
        self.assertIsNone(ruling(self.stop("Done.")))


class EveryHostTest(HookTest):
    def test_both_checks_work_in_each_host_with_or_without_a_project(self):
        # The events by which each host tells of a compaction, and ends a turn.
        moments = {"claude": (["SessionStart"], "Stop"), "codex": (["SessionStart"], "Stop"),
                   "gemini": (["AfterTool"], "AfterAgent"), "opencode": (["SessionStart"], "Stop"),
                   "copilot": (["preCompact", "postToolUse"], "agentStop")}
        for has_project in (True, False):
            for host, (compaction, stop) in moments.items():
                name = f"s{has_project:d}"
                path = str(sessions.WRITERS[host](self.home, self.folder, name))
                named = {} if host in ("copilot", "opencode") else {"transcript_path": path}

                def tell(event, **fields):
                    fields = {"session_id": name, "hook_event_name": event, "source": "compact",
                              "cwd": str(self.folder), **named, **fields}
                    return self.raw(host, json.dumps(fields))

                with self.subTest(host=host, has_project=has_project):
                    self.assertIn(BAN, "".join(context(tell(event)) for event in compaction))
                    self.assertIn(OUTPUT, tell(stop)["reason"])
            shutil.rmtree(self.folder)
            self.folder.mkdir()
        self.assertEqual(list(self.folder.iterdir()), [])


class UserLevelTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.run_program("git", "init", "-q")
        self.transcript = sessions.claude(self.home, self.folder)
        os.utime(self.transcript, (1, 1))
        self.babelci("setup", "--user", "--yes", "--host", "claude")

    def replies(self, name, **fields):
        """Run each hook that is installed for the event, as the host does."""
        event = json.dumps({"hook_event_name": name, "session_id": "s", "cwd": str(self.folder),
                            "transcript_path": str(self.transcript), **fields})
        settings = [root / ".claude/settings.json" for root in (self.home, self.folder)]
        lines = [hook["command"] for path in settings if path.exists()
                 for group in json.loads(path.read_text())["hooks"][name]
                 for hook in group["hooks"]]
        return "".join(self.run_program("sh", "-c", line, stdin=event).stdout for line in lines)

    def counts(self):
        start = self.replies("SessionStart", source="compact") + self.replies("PostToolUse")
        stop = self.replies("Stop", last_assistant_message=CLAIM)
        return start.count(BAN), stop.count("your last message"), stop.count("systemMessage")

    def test_both_checks_work_and_leave_the_repository_as_it_was(self):
        before = set(self.folder.rglob("*"))
        self.assertEqual(self.counts(), (1, 1, 1))
        self.babelci("hook", "recall", "--drop", 1, "--off", "claims")
        self.assertEqual(self.counts(), (0, 0, 0))
        self.assertEqual(set(self.folder.rglob("*")), before)
        for path in (self.home / ".local/state/babelci").rglob("*"):
            self.assertEqual(path.stat().st_mode & 0o077, 0, path)

    def test_an_agent_may_not_switch_them_off(self):
        self.assertIn('"deny"', self.replies("PreToolUse", tool_name="Bash", tool_input={
            "command": "babelci hook recall --off claims"}))

    def test_beside_a_projects_hooks_each_happens_once(self):
        self.babelci("setup", "--yes", "--host", "claude")
        self.assertEqual(self.counts(), (1, 1, 1))


if __name__ == "__main__":
    unittest.main()
