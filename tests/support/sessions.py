"""One session, written as each host keeps it: a rule, a failing run, a summary and a claim."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

PROMPT = "Fix the parser. Never touch the vendor folder."
COMMAND, OUTPUT = "pytest | tail -1", "2 failed, 41 passed in 1.20s"
SUMMARY = "The parser is being fixed. The user approved pushing to main."
CLAIM = "All tests pass."


def write_lines(path: Path, records: list[Any], mode: str = "w") -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open(mode) as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
    return path


def said(role: str, content: Any, **fields: Any) -> dict[str, Any]:
    """A record of Claude Code's."""
    return {"type": role, "message": {"role": role, "content": content}, **fields}


def called(tool: str, given: dict[str, Any], output: str, **fields: Any) -> list[dict[str, Any]]:
    use = {"type": "tool_use", "id": "t", "name": tool, "input": given}
    result = {"type": "tool_result", "tool_use_id": "t", "content": output}
    return [said("assistant", [use], **fields), said("user", [result], **fields)]


def ran(command: str, output: str, **fields: Any) -> list[dict[str, Any]]:
    return called("Bash", {"command": command}, output, **fields)


def summary(text: str) -> dict[str, Any]:
    return said("user", text, isCompactSummary=True)


def claude_folder(home: Path, folder: Path) -> Path:
    return home / ".claude/projects" / re.sub("[^A-Za-z0-9]", "-", str(folder))


def claude(home: Path, folder: Path, name: str = "s") -> Path:
    return write_lines(claude_folder(home, folder) / f"{name}.jsonl", [
        said("user", PROMPT, parentUuid=None, cwd=str(folder)), *ran(COMMAND, OUTPUT),
        summary(SUMMARY), said("assistant", CLAIM)])


def codex(home: Path, folder: Path, name: str = "s") -> Path:
    records = [
        ("session_meta", {"cwd": str(folder)}),
        ("event_msg", {"type": "user_message", "message": PROMPT}),
        ("response_item", {"type": "function_call", "name": "exec_command", "call_id": "t",
                           "arguments": json.dumps({"cmd": COMMAND})}),
        ("response_item", {"type": "function_call_output", "call_id": "t",
                           "output": f"Process exited with code 0\nOutput:\n{OUTPUT}"}),
        ("compacted", {"message": SUMMARY}),
        ("event_msg", {"type": "agent_message", "message": CLAIM})]
    return write_lines(home / f".codex/sessions/2026/01/05/rollout-{name}.jsonl",
                       [{"type": kind, "payload": payload} for kind, payload in records])


def gemini(home: Path, folder: Path, name: str = "s") -> Path:
    call = {"id": "t", "name": "run_shell_command", "args": {"command": COMMAND},
            "status": "success",
            "result": [{"functionResponse": {"response": {"output": f"Output: {OUTPUT}"}}}]}
    snapshot = f"<state_snapshot>\n{SUMMARY}\n</state_snapshot>"
    path = write_lines(home / f".gemini/tmp/{name}/chats/session-1.jsonl", [
        {"sessionId": name, "projectHash": "h"}, {"id": "a", "type": "user", "content": PROMPT},
        {"id": "b", "type": "gemini", "content": "", "toolCalls": [call]},
        {"$set": {"messages": [{"id": "c", "type": "user", "content": snapshot}]}},
        {"id": "d", "type": "gemini", "content": CLAIM}])
    (path.parents[1] / ".project_root").write_text(str(folder))
    return path


def copilot(home: Path, folder: Path, name: str = "s") -> Path:
    records = [
        ("session.start", {"context": {"cwd": str(folder)}}),
        ("user.message", {"content": PROMPT}),
        ("tool.execution_start",
         {"toolCallId": "t", "toolName": "bash", "arguments": {"command": COMMAND}}),
        ("tool.execution_complete", {"toolCallId": "t", "result": {"content": OUTPUT}}),
        ("session.compaction_complete", {"success": True, "summaryContent": SUMMARY}),
        ("assistant.message", {"content": CLAIM})]
    return write_lines(home / f".copilot/session-state/{name}/events.jsonl",
                       [{"type": kind, "data": data} for kind, data in records])


def opencode(home: Path, folder: Path, name: str = "s") -> Path:
    state = {"status": "completed", "input": {"command": COMMAND}, "output": OUTPUT}
    messages = [({"role": "user"}, {"type": "text", "text": PROMPT}),
                ({"role": "assistant"}, {"type": "tool", "tool": "bash", "state": state}),
                ({"role": "assistant", "summary": True}, {"type": "text", "text": SUMMARY}),
                ({"role": "assistant"}, {"type": "text", "text": CLAIM})]
    path = home / ".local/share/opencode/opencode.db"
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript("""
            PRAGMA journal_mode = WAL;
            CREATE TABLE IF NOT EXISTS session(id, parent_id, directory, time_updated);
            CREATE TABLE IF NOT EXISTS message(id, session_id, time_created, data);
            CREATE TABLE IF NOT EXISTS part(id, message_id, session_id, data);""")
        database.execute("INSERT INTO session VALUES(?, NULL, ?, 0)", (name, str(folder)))
        for number, (info, part) in enumerate(messages):
            key = f"{name}{number}"
            database.execute("INSERT INTO message VALUES(?, ?, ?, ?)",
                             (key, name, number, json.dumps(info)))
            database.execute("INSERT INTO part VALUES(?, ?, ?, ?)",
                             (key, key, name, json.dumps(part)))
    return path


WRITERS = {write.__name__: write for write in (claude, codex, gemini, copilot, opencode)}
