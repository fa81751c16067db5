"""A tour of every command in the manual, for tests that must miss none of them."""

import json
import re
import shlex
from typing import Any

from harness import ProjectTest
from otlp import box_map, export, span

CONTRACT = {
    "babel_intent": "0.1",
    "rules": [{"id": "send", "effect": "allow", "command": ["sh", "send.sh"],
               "needs_approval": True, "once": True}],
    "evidence": [{"id": "tests", "run": ["true"]}],
    "acceptance": [{"id": "done", "statement": "The tests pass.", "evidence": ["tests"]}]}


class Tour(ProjectTest):
    def setUp(self) -> None:
        super().setUp()
        self.ran: list[list[str]] = []

    def visit(self, words: list[str], **options: Any) -> str:
        """Run one command under the test's own checks, and give what it printed."""
        raise NotImplementedError

    def use(self, *lines: str, **options: Any) -> str:
        """Each line has to succeed, so that none stops short of its work."""
        for line in lines:
            self.ran.append(shlex.split(line))
            printed = self.visit(self.ran[-1], **options)
        return printed

    def commands(self) -> list[str]:
        return re.findall(r"^### (.+)$", self.babelci("manual", "--markdown").stdout, re.MULTILINE)

    def commit(self) -> None:
        self.run_program("git", "add", "-A")
        self.run_program("git", "commit", "-qm", "Work")

    def use_handoffs(self) -> None:
        self.write("NOTES.md", "## Rules\n- Never skip the tests.\n")
        self.use("init", "add must 'Never push.'", "add should 'Be brief.' --id S",
                 "add decision 'Use SQLite.'", "add question 'When?' --id Q", "add fact n 1",
                 "add file NOTES.md", "resolve Q Today.", "drop S", "import NOTES.md --write",
                 "add must 'Keep the log.' --id M", "pin", "retire M --reason Over.",
                 "restore", "next --to reviewer", "brief", "keygen ../key",
                 "pin --name tests --run true", "pin --trust ../key.pub")
        self.commit()
        handoff = ".babel/handoff.json"
        self.write("copy.json", self.use(f"seal {handoff}"))
        self.use("attest --key ../key", "verify", "explain", f"diff {handoff} copy.json",
                 f"carry {handoff} --checkpoint c", f"merge {handoff} copy.json {handoff}",
                 "check --base HEAD", "log")

    def use_guard(self) -> None:
        self.use("guard init")
        self.write(".babel/intent.json", CONTRACT)
        self.write("plan.json", ["babelci guard evidence tests"])
        self.write("send.sh", "kill -9 $$")
        self.use("guard authorize", "guard rules", "guard check -c ls",
                 "guard plan plan.json", "guard evidence tests", "guard approve send")
        self.use("guard run -- sh send.sh", exit=137)
        action = re.findall(r"\b[0-9a-f]{16}\b", self.use("guard status", exit=None))[0]
        self.use(f"guard reconcile {action} --succeeded", "guard complete", "guard log",
                 "guard replay")

    def use_hooks(self) -> None:
        self.use("hook install claude", "hook doctor claude")
        for name in ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"):
            event = {"hook_event_name": name, "session_id": "s", "cwd": str(self.folder),
                     "prompt": "must: Be kind.", "tool_name": "Bash",
                     "tool_input": {"command": "ls"}}
            self.use("hook run claude", stdin=json.dumps(event))
        self.use("hook uninstall claude")

    def use_mcp(self) -> None:
        call = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call",
                           "params": {"name": "brief"}}) + "\n"
        self.assertIn("Never push.", self.use("mcp", stdin=call))
        self.assertIn("tools/call", self.use("guard proxy --name echo -- head -1", stdin=call))

    def use_envelopes(self) -> None:
        self.use("envelope new --sender a --recipient b --chain c --derived 'It rains=0.6' "
                 "--payload Wet. --append chain.jsonl",
                 "envelope check chain.jsonl", "envelope audit chain.jsonl", "envelope rules")

    def use_boxes(self) -> None:
        self.write("trace.json", export(span(1, 0, "a", given=1, gave=2)))
        self.use("box init trace.json")
        contract = {"in": {"type": "integer"}, "out": {"type": "integer"}}
        self.write(".babel/boxes.json", box_map({"id": "a", "files": ["*"], "contract": contract}))
        self.commit()
        self.use("box exec a --trace run.jsonl -- cat", stdin="1")
        self.use("box blame trace.json", "box gen js", "box shape --only a",
                 "box keep trace.json --tier dev", "box report --out report.html",
                 "box forget --subject nobody")

    def take_the_tour(self) -> None:
        self.run_program("git", "init", "-q")
        self.use_handoffs()
        self.use_guard()
        self.use_hooks()
        self.use_mcp()
        self.use_envelopes()
        self.use_boxes()
        self.use("status", exit=None)
        self.use("lab --out cases", "audit cases/sessions", "hook recall --off claims",
                 "hook recall --session cases/sessions/rule-lost.jsonl",
                 "hook recall --session cases/sessions/rule-lost.jsonl --drop 1")
        self.write("AGENTS.md", "- Never run `npm publish`.\n- Never be rude.\n")
        self.use("setup --yes --host claude", "guard rules")
        self.use("demo", "lab", "rules", "codes", "schema handoff", "manual",
                 "completion bash", "guard end")

        listed = self.commands()
        self.assertIn("box blame", listed)
        covered = {" ".join(words[:count]) for words in self.ran for count in (1, 2)}
        self.assertEqual(set(listed) - covered, set(), "run these commands in the tour too")
