"""What one MCP call costs: through the server, and on top of a server behind the proxy."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from measuring import Figure, compare, save, seconds

CALLS = 2_000


def calls(name: str, count: int, tool: str, arguments: object) -> str:
    params = {"name": tool, "arguments": arguments}
    Path(name).write_text("".join(
        json.dumps({"jsonrpc": "2.0", "id": n, "method": "tools/call", "params": params}) + "\n"
        for n in range(count)))
    return name


def figures(binary: str) -> Iterator[Figure]:
    os.mkdir(".babel")
    save(".babel/intent.json", {"babel_intent": "0.1", "rules": [
        {"id": "frozen", "effect": "block", "writes": ["db/**"]}]})
    seconds([binary, "guard", "authorize"])
    proxy = [binary, "guard", "proxy", "--name", "files", "--", "cat"]
    for name, command, tool, arguments in (
            ("mcp guard_check", [binary, "mcp"], "guard_check", {"command": "git status"}),
            ("guard proxy write_file", proxy, "write_file", {"path": "a", "content": "a"})):
        script = calls("calls.jsonl", CALLS, tool, arguments)
        yield Figure(f"{name}, ms a call",
                     min(seconds(command, script) for _ in range(5)) * 1000 / CALLS)
    large = calls("large.jsonl", 1, "write_file", {"path": "a", "content": "a line\n" * 4_000_000})
    yield compare("guard proxy, a 32 MB call and its echo / two cats", proxy,
                  ["sh", "-c", "cat | cat"], None, 5, large)
