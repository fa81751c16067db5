"""What a host waits for at each tool call, against an empty process."""

import os
from collections.abc import Iterator

from measuring import EMPTY_PROCESS, Figure, compare, save, seconds

RULES = [{"id": f"r{n}", "effect": "block", "command": ["git", f"verb{n}"]} for n in range(50)]
PACKS = ["keep-work", "history", "git-hooks", "secrets", "outside", "tests"]


def figures(binary: str) -> Iterator[Figure]:
    def timed(name: str, event_name: str, target: float | None, **fields: object) -> Figure:
        event = save("event.json", {"session_id": "s", "cwd": os.getcwd(),
                                    "hook_event_name": event_name, **fields})
        return compare(f"hook {name} / empty process", [binary, "hook", "run", "claude"],
                       EMPTY_PROCESS, target, 201, event)

    call = {"tool_name": "Bash", "tool_input": {"command": "cd src && git log -3 | head"}}
    seconds([binary, "init", "--task", "t"])
    for number in range(20):
        seconds([binary, "add", "must", f"Leave table {number} as it is."])
    yield timed("before a tool, no rulebook", "PreToolUse", None, **call)
    save(".babel/intent.json", {"babel_intent": "0.1", "rules": RULES})
    seconds([binary, "guard", "authorize"])
    yield timed("before a tool, 50 rules", "PreToolUse", 4, **call)
    yield timed("after a tool, 50 rules", "PostToolUse", None, tool_response={}, **call)
    yield timed("after compaction, 20 MUSTs", "SessionStart", None, source="compact")
    yield timed("at a stop, 20 MUSTs", "Stop", None)
    save(".babel/intent.json", {"babel_intent": "0.2", "packs": PACKS})
    seconds([binary, "guard", "authorize"])
    yield timed("before a tool, all packs", "PreToolUse", 2.5, **call)
    yield timed("before a push, all packs", "PreToolUse", None, tool_name="Bash",
                tool_input={"command": "git push origin fix"})
    yield timed("before an edit of a test, all packs", "PreToolUse", None, tool_name="Write",
                tool_input={"file_path": "sum.test.ts", "content": "it('adds', check)"})
