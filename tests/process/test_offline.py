"""No command opens a socket: each one that `babelci --help` lists runs for real under strace."""

import json
import re
import shlex
import shutil
import sys
import unittest
from typing import Any

from harness import ProjectTest
from otlp import box_map, export, span

CONTRACT = {
    "babel_intent": "0.1",
    "rules": [{"id": "send", "effect": "allow", "command": ["sh", "send.sh"],
               "needs_approval": True, "once": True}],
    "evidence": [{"id": "tests", "run": ["true"]}],
    "acceptance": [{"id": "done", "statement": "The tests pass.", "evidence": ["tests"]}]}


@unittest.skipUnless(sys.platform == "linux", "strace is for Linux")
class Offline(ProjectTest):
    def setUp(self) -> None:
        super().setUp()
        self.assertTrue(shutil.which("strace"), "install strace")
        self.env["ASAN_OPTIONS"] = "detect_leaks=0"  # The leak checker is a tracer too.
        self.ran: list[list[str]] = []

    def traced(self, *argv: Any, **options: Any) -> tuple[str, list[str]]:
        """Its output and its network calls. Threads count; the programs that it starts do not."""
        log = self.home / "calls"
        done = self.run_program("strace", "-f", "-b", "execve", "-qq", "-o", log,
                                "-e", "trace=%network,io_uring_setup", *argv, **options)
        return done.stdout, re.findall(r"^\d+ +(\w+)\(", log.read_text(), re.MULTILINE)

    def offline(self, *lines: str, **options: Any) -> str:
        """Each line has to succeed, so that none stops short of its work."""
        for line in lines:
            self.ran.append(shlex.split(line))
            printed, calls = self.traced(self.binary, *self.ran[-1], **options)
            self.assertEqual(calls, [], line)
        return printed

    def commands(self, *group: str) -> list[str]:
        """The help shows a group as `NAME ...`, and the group's own help lists its commands."""
        page = self.babelci(*group, "--help").stdout
        names = []
        for name in re.findall(r"^  (\S+(?: \S+)?)  ", page, re.MULTILINE):
            names += self.commands(name.split()[0]) if name.endswith(" ...") else [name]
        return names

    def commit(self) -> None:
        self.run_program("git", "add", "-A")
        self.run_program("git", "commit", "-qm", "Work")

    def use_handoffs(self) -> None:
        self.write("NOTES.md", "## Rules\n- Never skip the tests.\n")
        self.offline("init", "add must 'Never push.'", "add should 'Be brief.' --id S",
                     "add decision 'Use SQLite.'", "add question 'When?' --id Q", "add fact n 1",
                     "add file NOTES.md", "resolve Q Today.", "drop S", "import NOTES.md --write",
                     "add must 'Keep the log.' --id M", "pin", "retire M --reason Over.",
                     "restore", "next --to reviewer", "brief", "keygen ../key",
                     "pin --name tests --run true", "pin --trust ../key.pub")
        self.commit()
        handoff = ".babel/handoff.json"
        self.write("copy.json", self.offline(f"seal {handoff}"))
        self.offline("attest --key ../key", "verify", "explain", f"diff {handoff} copy.json",
                     f"carry {handoff} --checkpoint c", f"merge {handoff} copy.json {handoff}",
                     "check --base HEAD", "log")

    def use_guard(self) -> None:
        self.offline("guard init")
        self.offline("guard rules")
        self.write(".babel/intent.json", CONTRACT)
        self.write("plan.json", ["babelci guard evidence tests"])
        self.write("send.sh", "kill -9 $$")
        self.offline("guard authorize", "guard check -c ls", "guard plan plan.json",
                     "guard evidence tests", "guard approve send")
        self.offline("guard run -- sh send.sh", exit=137)
        action = re.findall(r"\b[0-9a-f]{16}\b", self.offline("guard status", exit=None))[0]
        self.offline(f"guard reconcile {action} --succeeded", "guard complete", "guard log",
                     "guard replay")

    def use_hooks(self) -> None:
        self.offline("hook install claude", "hook doctor claude")
        for name in ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"):
            event = {"hook_event_name": name, "session_id": "s", "cwd": str(self.folder),
                     "prompt": "must: Be kind.", "tool_name": "Bash",
                     "tool_input": {"command": "ls"}}
            self.offline("hook run claude", stdin=json.dumps(event))
        self.offline("hook uninstall claude")

    def use_mcp(self) -> None:
        call = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call",
                           "params": {"name": "brief"}}) + "\n"
        self.assertIn("Never push.", self.offline("mcp", stdin=call))
        self.assertIn("tools/call", self.offline("guard proxy --name echo -- head -1", stdin=call))

    def use_envelopes(self) -> None:
        self.offline("envelope new --sender a --recipient b --chain c --derived 'It rains=0.6' "
                     "--payload Wet. --append chain.jsonl",
                     "envelope check chain.jsonl", "envelope audit chain.jsonl", "envelope rules")

    def use_boxes(self) -> None:
        self.write("trace.json", export(span(1, 0, "a", given=1, gave=2)))
        self.offline("box init trace.json")
        contract = {"in": {"type": "integer"}, "out": {"type": "integer"}}
        self.write(".babel/boxes.json", box_map({"id": "a", "files": ["*"], "contract": contract}))
        self.commit()
        self.offline("box exec a --trace run.jsonl -- cat", stdin="1")
        self.offline("box blame trace.json", "box gen js", "box shape --only a",
                     "box keep trace.json --tier dev", "box report --out report.html",
                     "box forget --subject nobody")

    def test_no_command_opens_a_socket(self) -> None:
        self.run_program("git", "init", "-q")
        self.use_handoffs()
        self.use_guard()
        self.use_hooks()
        self.use_mcp()
        self.use_envelopes()
        self.use_boxes()
        self.offline("status", exit=None)
        self.offline("lab --out cases", "audit cases/sessions",
                     "hook recall --session cases/sessions")
        self.offline("demo", "lab", "rules", "codes", "schema handoff", "manual",
                     "completion bash", "guard end")

        listed = self.commands()
        self.assertIn("box blame", listed)
        covered = {" ".join(words[:count]) for words in self.ran for count in (1, 2)}
        self.assertEqual(set(listed) - covered, set(), "run these commands in this test too")

    def test_a_socket_would_be_seen_even_in_a_thread(self) -> None:
        script = "import socket, threading; threading.Thread(target=socket.socketpair).start()"
        self.assertIn("socketpair", self.traced(sys.executable, "-c", script)[1])


if __name__ == "__main__":
    unittest.main()
