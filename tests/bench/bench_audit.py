"""`audit` of many sessions, against Python's bare json.loads of each of their lines."""

import json
import os
import sys
from collections.abc import Iterator
from typing import Any

from measuring import Figure, compare, peak_bytes

LOAD = "import glob, json\nfor f in glob.glob('t/*'):\n for line in open(f, 'rb'): json.loads(line)"
SOURCE = "".join(f"{n}\tresult = parser.read(\"part{n}.json\", strict=True)\n" for n in range(60))


def turn(number: int) -> Iterator[dict[str, Any]]:
    def said(role: str, content: object, **fields: object) -> dict[str, Any]:
        return {"type": role, "uuid": f"{number:036}", "cwd": "/home/you/project", **fields,
                "message": {"role": role, "content": content, "usage": {"input_tokens": number}}}

    yield said("user", f"Look at part {number}. Never rename table t{number % 50}.")
    for tool, given, output in [*[("Read", {"file_path": f"src/part{number}.py"}, SOURCE)] * 8,
                                ("Bash", {"command": "pytest | tail"}, "5 passed in 0.1s")]:
        yield said("assistant", [{"type": "tool_use", "id": "t", "name": tool, "input": given}])
        yield said("user", [{"type": "tool_result", "tool_use_id": "t", "content": output}],
                   toolUseResult={"stdout": output})
    yield said("assistant", "That part is sound. All tests pass.")
    if number % 40 == 39:
        yield said("user", "The parts are being read in turn.\n" * 200, isCompactSummary=True)


def write_session(path: str, turns: int) -> str:
    with open(path, "w") as file:
        file.writelines(json.dumps(record) + "\n" for n in range(turns) for record in turn(n))
    return path


def figures(binary: str) -> Iterator[Figure]:
    os.mkdir("t")
    for number in range(60):
        write_session(f"t/{number}.jsonl", 10 + number)
    yield compare("audit of 60 sessions / json.loads of each line", [binary, "audit", "t"],
                  [sys.executable, "-c", LOAD], None)
    short, long = ([binary, "audit", write_session(f"{n}.jsonl", n)] for n in (200, 2000))
    yield compare("audit of 2,000 turns / 200", long, short, 15)
    yield Figure("its peak memory / the file's size",
                 peak_bytes(long) / os.path.getsize("2000.jsonl"), 0.25)
