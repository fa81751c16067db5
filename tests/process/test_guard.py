"""The guard under faults: whatever happens, an action runs at most once and no event is lost."""

import json
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
import unittest
from contextlib import closing

from harness import ROOT, ProjectTest, native_only

SEND = {"id": "send", "effect": "allow", "command": ["send"], "once": True}
RUN = ("guard", "run", "--", "./send", "a")


class GuardTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.journal = self.folder / ".babel/state/journal.db"
        self.script("")
        self.contract(SEND)

    def contract(self, *rules, **more):
        self.write(".babel/intent.json", {"babel_intent": "0.1", "rules": rules, **more})
        self.babelci("guard", "authorize")

    def script(self, tail):
        self.write("send", f"#!/bin/sh\necho $1 >> sent\n{tail}\n").chmod(0o755)

    def sent(self):
        path = self.folder / "sent"
        return path.read_text().split() if path.exists() else []

    def result(self, *words):
        return json.loads(self.babelci("guard", *words, "--json").stdout)

    def check(self, command, exit):
        return self.babelci("guard", "check", "-c", command, exit=exit)

    def sql(self, script):
        with closing(sqlite3.connect(self.journal)) as database:
            database.executescript(script)

    def start_waiting(self):
        """Start an action that lasts until the file `go` appears."""
        self.script("while [ ! -e go ] && [ -e send ]; do sleep 0.02; done")
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = self.start(*RUN, **quiet)
        while not self.sent():
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        return process

    def race(self, commands):
        processes = [self.start(*words) for words in commands]
        for process in processes:
            process.communicate()
        return sorted(process.returncode for process in processes)


class Outcomes(GuardTest):
    def test_one_of_many_racers_runs(self):
        self.assertEqual(self.race([RUN] * 16), [0] + [125] * 15)
        self.assertEqual(self.sent(), ["a"])
        self.babelci("guard", "replay")
        self.assertEqual(sorted(os.listdir(self.journal.parent)), [".gitignore", "journal.db"])

    def test_racing_writers_lose_no_event(self):
        self.assertEqual(self.race([(*RUN[:-1], n) for n in range(12)]), [0] * 12)
        self.assertEqual(self.result("replay")["events"], 1 + 2 * 12)

    def test_racers_share_one_approval(self):
        self.contract({**SEND, "once": False, "needs_approval": True})
        self.babelci("guard", "approve", "send")
        self.assertEqual(self.race([(*RUN[:-1], n) for n in range(8)]), [0] + [125] * 7)

    @native_only
    def test_a_clean_failure_may_be_retried(self):
        self.script("exit 7")
        self.babelci(*RUN, exit=7)
        (self.folder / "send").unlink()
        self.assertIn("cannot run", self.babelci(*RUN, exit=125).stderr)
        self.script("")
        self.babelci(*RUN)
        self.assertIn("already succeeded", self.babelci(*RUN, exit=125).stderr)
        self.babelci("guard", "approve", "send")
        self.babelci(*RUN)
        self.babelci(*RUN, exit=125)

    def test_a_signal_or_a_time_out_leaves_the_outcome_unknown(self):
        for tail, status in (("kill -9 $$", 137), ("exit 124", 124), ("kill -9 $PPID", -9)):
            self.script(tail)
            self.babelci(*RUN, exit=status)
            self.assertIn("reconcile", self.babelci(*RUN, exit=125).stderr)
            [attempt] = self.result("status")["unknown_outcomes"]
            self.babelci("guard", "reconcile", attempt["id"], "--failed")
        self.assertEqual(len(self.sent()), 3)

    def test_a_running_action_is_neither_repeated_nor_reconciled(self):
        self.contract({**SEND, "probe": ["false"]})
        process = self.start_waiting()
        self.babelci(*RUN, exit=125)
        self.assertIn("still running",
                      self.babelci("guard", "reconcile", "send", "--failed", exit=2).stderr)
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(), 143)
        self.assertEqual(self.result("status")["unknown_outcomes"][0]["status"], "unknown")

    def test_a_probe_is_not_asked_while_an_orphan_works_on(self):
        self.contract({**SEND, "probe": ["false"]})
        process = self.start_waiting()
        process.kill()
        process.wait()
        self.babelci(*RUN, exit=125)
        self.write("go", "")
        self.assertEqual(self.sent(), ["a"])

    def test_a_probe_settles_a_crash(self):
        self.contract({**SEND, "probe": ["sh", "-c", "exit $(cat answer)"]})
        self.script("kill -9 $$")
        self.babelci(*RUN, exit=137)
        self.write("answer", "2")
        self.babelci(*RUN, exit=125)
        self.babelci("guard", "reconcile", "send", exit=3)
        self.write("answer", "1")
        self.babelci(*RUN, exit=137)
        self.write("answer", "0")
        self.assertIn("already succeeded", self.babelci(*RUN, exit=125).stderr)
        self.assertEqual(len(self.sent()), 2)

    def test_a_key_names_the_action(self):
        for program in ("./send", "echo"):
            self.babelci("guard", "run", "--key", "k", "--", program, "a")
            self.babelci("guard", "run", "--key", "k", "--", program, "b", exit=125)
        self.babelci("guard", "run", "--key", "", "--", "./send", "c", exit=125)
        self.assertEqual(self.sent(), ["a"])

    def test_the_journal_holds_no_secret(self):
        self.babelci(*RUN, "--password", "hunter2", "Bearer opensesame", b"\xff".decode("latin1"))
        self.assertNotRegex(self.journal.read_bytes(), b"hunter2|opensesame")


@unittest.skipUnless(shutil.which("strace"), "needs strace")
class EverySystemCall(GuardTest):
    """Injects a fault at each call, in turn, that writes the journal or minds the action."""

    def sweep(self, calls, fault):
        if self.run_program("strace", "-o", os.devnull, "true", exit=None).returncode:
            self.skipTest("strace may not trace here")
        self.env["ASAN_OPTIONS"] = "detect_leaks=0"  # The leak checker is a tracer too.
        clean = self.journal.read_bytes()
        injected = 0
        for call in calls:
            for nth in range(1, 200):
                self.journal.write_bytes(clean)
                for name in ("sent", ".babel/state/journal.db-journal"):
                    (self.folder / name).unlink(missing_ok=True)
                self.run_program("strace", "-o", "trace", "-e", f"trace=?{call}", "-e",
                                 f"inject=?{call}:{fault}:when={nth}", self.binary, *RUN, exit=None)
                trace = (self.folder / "trace").read_text()
                if "INJECTED" not in trace and "killed by" not in trace:
                    break
                injected += 1
                self.check_after_fault(f"{call} {nth}")
        self.assertGreater(injected, 10)

    def check_after_fault(self, place):
        ran = bool(self.sent())
        kinds = [event["kind"] for event in self.result("log")["events"]]
        self.assertEqual(kinds[:1 + ran], ["authorized", "claimed"][:1 + ran], place)
        self.babelci(*RUN, exit=125 if "claimed" in kinds else 0)
        self.assertLessEqual(len(self.sent()), 1, place)
        self.babelci("guard", "replay")

    def test_killed(self):
        self.sweep(("pwrite64", "fsync", "fdatasync", "unlink", "unlinkat", "flock", "clone",
                    "clone3", "wait4"), "signal=KILL")

    def test_failed_write(self):
        self.sweep(("pwrite64", "fsync", "fdatasync"), "error=ENOSPC")


class Journal(GuardTest):
    def test_a_decision_writes_nothing(self):
        def snapshot():
            return {path: path.stat().st_mtime_ns for path in self.folder.rglob("*")}
        before = snapshot()
        self.check("./send a", 0)
        self.assertEqual(snapshot(), before)

    def test_a_claim_that_cannot_be_written_runs_nothing(self):
        self.babelci(*RUN, exit=125,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512)))
        self.assertEqual(self.sent(), [])
        self.babelci(*RUN)

    def test_a_locked_journal_is_waited_for(self):
        with closing(sqlite3.connect(self.journal)) as database:
            database.execute("BEGIN EXCLUSIVE")
            process = self.start(*RUN)
            time.sleep(0.3)
            self.assertEqual(self.sent(), [])
        process.communicate()
        self.assertEqual((process.returncode, self.sent()), (0, ["a"]))

    def test_a_damaged_journal_denies(self):
        self.babelci(*RUN)
        whole = self.journal.read_bytes()
        for damaged in (b"", b"junk" * 500, whole[:5000], whole[:4096] + b"\xff" * 12288):
            self.journal.write_bytes(damaged)
            self.babelci(*RUN, exit=125)
            self.assertIn(self.check("ls", None).returncode, (1, 2))
            self.assertIn(self.babelci("guard", "replay", exit=None).returncode, (1, 2))
            self.assertEqual(self.journal.read_bytes(), damaged)
        self.assertEqual(self.sent(), ["a"])

    def test_every_edit_fails_replay(self):
        self.babelci(*RUN)
        whole = self.journal.read_bytes()
        for edit in ("UPDATE events SET data = replace(data, 'succeeded', 'failed')",
                     "UPDATE events SET at = at + 1 WHERE seq = 1",
                     "UPDATE events SET kind = 'ran' WHERE seq = 2",
                     "UPDATE events SET hash = 'x' WHERE seq = 3",
                     "DELETE FROM events WHERE seq = 2", "DELETE FROM events WHERE seq = 3",
                     "DELETE FROM events; DELETE FROM checkpoints; DELETE FROM records",
                     "INSERT INTO events SELECT 4, at, kind, data, hash FROM events WHERE seq = 3",
                     "UPDATE checkpoints SET state = hash", "DELETE FROM checkpoints",
                     "DELETE FROM records WHERE key LIKE 'action/%'",
                     "UPDATE records SET value = replace(value, 'succeeded', 'failed')",
                     "INSERT INTO records VALUES ('approvals/send', '[]')"):
            with self.subTest(edit):
                self.journal.write_bytes(whole)
                self.sql(edit)
                self.babelci("guard", "replay", exit=1)

    def test_a_later_schema_is_refused_untouched(self):
        self.sql("PRAGMA user_version = 99")
        before = self.journal.read_bytes()
        self.assertIn("Upgrade", self.check("ls", 2).stderr)
        self.assertEqual(self.journal.read_bytes(), before)

    def test_version_1_still_opens(self):
        self.journal.unlink()
        self.sql((ROOT / "tests/data/guard/journal-v1.sql").read_text())
        self.babelci("guard", "replay")
        self.check("./send a", 1)
        self.check("./send b", 3)
        self.babelci(*RUN[:-1], "c")
        self.babelci("guard", "replay")


class Ending(GuardTest):
    def test_a_deleted_contract_denies_until_the_owner_ends_it(self):
        (self.folder / ".babel/intent.json").unlink()
        self.assertIn("guard end", self.check("ls", 2).stderr)
        self.babelci(*RUN, exit=125)
        self.babelci("guard", "end")
        self.assertIn("guard init", self.check("ls", 2).stderr)
        self.babelci("guard", "replay")

    def test_ending_keeps_the_text_and_what_has_run(self):
        contract, ended = (self.folder / f".babel/intent{name}.json" for name in ("", ".ended"))
        text = contract.read_text()
        self.babelci(*RUN)
        self.babelci("guard", "end")
        self.assertFalse(contract.exists())
        self.assertEqual(ended.read_text(), text)
        ended.rename(contract)
        self.check("ls", 0)
        self.babelci(*RUN, exit=125)
        self.assertEqual(self.sent(), ["a"])


class Tools(GuardTest):
    def test_other_hosts_shell_tools_are_read_as_shells(self):
        self.contract({"id": "no", "effect": "block", "command": ["send"]})
        for tool in ("bash", "execute_command", "run_terminal_cmd"):
            self.write("plan.json", [{"tool": tool, "input": {"command": "ls && ./send"}}])
            self.babelci("guard", "plan", "plan.json", exit=1)


class Grounds(GuardTest):
    def evidence(self, *argv):
        self.contract(evidence=[{"id": "e", "run": argv, "watch": ["src/**"]}],
                      acceptance=[{"id": "c", "statement": "Done.", "evidence": ["e"]}])

    def test_any_change_to_a_watched_file_makes_evidence_stale(self):
        source = self.write("src/a", "1")
        self.evidence("true")
        for change in ("touch -r src/a t; printf 2 > src/a; touch -r t src/a", "touch src/.b",
                       "mv src/.b src/c", "rm src/c", "chmod +x src/a", "ln -s a src/d"):
            self.babelci("guard", "evidence", "e")
            self.babelci("guard", "complete")
            self.run_program("sh", "-c", change)
            self.babelci("guard", "complete", exit=3)
        self.babelci("guard", "evidence", "e", cwd=source.parent)
        self.run_program("sh", "-c", "touch src/a other; mkdir src/__pycache__ src/empty")
        self.babelci("guard", "complete")

    def test_a_change_during_the_run_is_not_vouched_for(self):
        self.evidence("sh", "-c", "mkdir src; touch src/new")
        self.assertIn("src/new", self.babelci("guard", "evidence", "e", exit=3).stdout)
        self.babelci("guard", "complete", exit=3)

    def test_a_failure_replaces_a_pass(self):
        self.evidence("./send")
        self.babelci("guard", "evidence", "e")
        self.script("exit 1")
        self.babelci("guard", "evidence", "e", exit=1)
        self.babelci("guard", "complete", exit=1)

    def test_an_edited_contract_runs_nothing(self):
        self.write(".babel/intent.json",
                   {"babel_intent": "0.1", "evidence": [{"id": "e", "run": ["./send", "a"]}]})
        self.babelci("guard", "evidence", "e", exit=2)
        self.babelci(*RUN, exit=125)
        self.assertEqual(self.sent(), [])

    def test_real_links_are_followed(self):
        self.contract({"id": "f", "effect": "block", "writes": ["db/**"]})
        (self.folder / "link").symlink_to("db/new")
        self.check("echo > link", 1)
        self.check("rm link", 0)


if __name__ == "__main__":
    unittest.main()
