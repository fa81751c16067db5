"""How many characters the hooks add to an agent's context, after `setup`."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bench_audit import write_session
from measuring import Figure, seconds


def figures(binary: str) -> Iterator[Figure]:
    def added(name: str, event_name: str, target: float | None, **fields: object) -> Figure:
        event = {"session_id": "s", "cwd": os.getcwd(), "hook_event_name": event_name, **fields}
        reply = subprocess.run([binary, "hook", "run", "claude"], input=json.dumps(event),
                               capture_output=True, text=True, check=True).stdout
        context = json.loads(reply or "{}").get("hookSpecificOutput", {}).get("additionalContext")
        return Figure(f"characters {name}", len(context or ""), target)

    subprocess.run(["git", "init", "-q"], check=True)
    Path("AGENTS.md").write_text("- Never run `npm publish`.\n- Do not edit `vendor/`.\n")
    seconds([binary, "setup", "--yes", "--host", "claude"])
    call = {"tool_name": "Bash", "tool_input": {"command": "git status"}}
    yield added("at the start of a session", "SessionStart", None, source="startup")
    yield added("at a prompt", "UserPromptSubmit", 0, prompt="Mend the parser.")
    yield added("before a tool", "PreToolUse", 0, **call)
    yield added("after a tool", "PostToolUse", 0, tool_response={}, **call)
    compaction = {"source": "compact",
                  "transcript_path": os.path.abspath(write_session("session.jsonl", 40))}
    yield added("after a compaction that lost 40 limits", "SessionStart", None, **compaction)
    for number in range(20):
        seconds([binary, "add", "must", f"Leave table {number} as it is."])
    yield added("at a start with 20 MUSTs", "SessionStart", None, source="startup", session_id="t")
