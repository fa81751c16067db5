"""Plays a host's part: writes events to `hook run` and reads the replies."""

import json
import re
from typing import Any

from harness import ProjectTest

RULE = "Keep the audit table."
CONTRACT = {"babel_intent": "0.1", "rules": [
    {"id": "no-drop", "effect": "block", "command": ["dropdb"]},
    {"id": "frozen", "effect": "block", "writes": ["db/**"]},
    {"id": "send", "effect": "allow", "command": ["send"], "once": True},
    {"id": "ship", "effect": "allow", "command": ["ship"], "needs_approval": True}]}


def context(reply: Any) -> str:
    return str(reply.get("hookSpecificOutput", {}).get("additionalContext", ""))


def ruling(reply: Any) -> Any:
    return reply.get("decision") or reply.get("hookSpecificOutput", {}).get("permissionDecision")


class HookTest(ProjectTest):
    """A project with one unpinned MUST, C1."""

    def setUp(self) -> None:
        super().setUp()
        self.run_program("git", "init", "-q")
        self.babelci("init", "--task", "t")
        self.babelci("add", "must", RULE, "--id", "C1")

    def raw(self, host: str, text: str, **options: Any) -> Any:
        return json.loads(self.babelci("hook", "run", host, stdin=text, **options).stdout or "{}")

    def event(self, name: str, **fields: Any) -> str:
        return json.dumps({"session_id": "s", "cwd": str(self.folder), "hook_event_name": name,
                           **fields})

    def send(self, name: str, host: str = "claude", **fields: Any) -> Any:
        return self.raw(host, self.event(name, **fields))

    def before(self, command: str, host: str = "claude", **fields: Any) -> Any:
        name, tool = ("BeforeTool", "run_shell_command") if host == "gemini" else (
            "PreToolUse", "Bash")
        return self.send(name, host, tool_name=tool, tool_input={"command": command}, **fields)

    def authorize(self) -> None:
        self.write(".babel/intent.json", CONTRACT)
        self.babelci("guard", "authorize")

    def lose(self, key: str = "retained_constraints", seal: bool = True) -> None:
        self.write(".babel/handoff.json", {**self.read_json(".babel/handoff.json"), key: []})
        if seal:
            self.babelci("seal", ".babel/handoff.json", "--in-place")

    def obey(self, reason: str) -> None:
        """Run each command that a message names, as an agent would."""
        for command in re.findall(r"`([^`]+)`", reason):
            if command != "babelci retire":
                self.run_program("sh", "-c", command)
