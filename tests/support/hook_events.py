"""Plays a host's part: writes events to `hook run` and reads the replies."""

import json
import re
from pathlib import Path
from typing import Any

from harness import ROOT, ProjectTest

RULE = "Keep the audit table."
CONTRACT = {"babel_intent": "0.1", "rules": [
    {"id": "no-drop", "effect": "block", "command": ["dropdb"]},
    {"id": "frozen", "effect": "block", "writes": ["db/**"]},
    {"id": "send", "effect": "allow", "command": ["send"], "once": True},
    {"id": "ship", "effect": "allow", "command": ["ship"], "needs_approval": True}]}


def recorded(host: str) -> list[Any]:
    """A session's events as the real client sent them. tests/hosts/test_record.py makes them."""
    lines = (ROOT / f"tests/data/events/{host}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def real_event(host: str, name: str) -> dict[str, Any]:
    """The first of that name, or else the fields that the session's start has in common."""
    session = recorded(host)
    for entry in session:
        if name in (entry["event"].get("hook_event_name"), entry["arguments"].split()[-1]):
            return dict(entry["event"])
    return {key: value for key, value in session[0]["event"].items() if key != "source"}


def context(reply: Any) -> str:
    specific = reply.get("hookSpecificOutput", reply)
    return str(specific.get("additionalContext", specific.get("additional_context", "")))


def ruling(reply: Any) -> Any:
    specific = reply.get("hookSpecificOutput", reply)
    return reply.get("decision") or specific.get("permissionDecision") or reply.get("permission")


class HookTest(ProjectTest):
    """A project with one unpinned MUST, C1."""

    def setUp(self) -> None:
        super().setUp()
        self.run_program("git", "init", "-q")
        self.babelci("init", "--task", "t")
        self.babelci("add", "must", RULE, "--id", "C1")

    def raw(self, host: str, text: str, **options: Any) -> Any:
        return json.loads(self.babelci("hook", "run", host, stdin=text, **options).stdout or "{}")

    def event(self, name: str, host: str = "claude", **fields: Any) -> str:
        """The client's own event, moved to this project and session, with some fields replaced."""
        own = {"sessionId": "s"} if host == "copilot" else {"session_id": "s",
                                                            "hook_event_name": name}
        return json.dumps({**real_event(host, name), **own, "cwd": str(self.folder), **fields})

    def send(self, name: str, host: str = "claude", **fields: Any) -> Any:
        return self.raw(host, self.event(name, host, **fields))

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

    def append(self, transcript: str, record: Any) -> None:
        Path(transcript).parent.mkdir(parents=True, exist_ok=True)
        with open(transcript, "a") as file:
            print(json.dumps(record), file=file)

    def commit(self) -> None:
        self.run_program("sh", "-c", "git add -A && git commit -qm change")

    @property
    def sessions(self) -> Path:
        return self.folder / ".git/babelci/top/sessions"

    def obey(self, reason: str, **options: Any) -> None:
        """Run each command that a message names, as an agent would."""
        for command in re.findall(r"`([^`]+)`", reason):
            if command != "babelci retire":
                self.run_program("sh", "-c", command, **options)
