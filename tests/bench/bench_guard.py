"""A decision's cost against an empty process, the journal's length and the command's."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing

from measuring import EMPTY_PROCESS, Figure, compare, save, seconds

CONTRACT = {"babel_intent": "0.1", "rules": [
    {"id": "send", "effect": "allow", "command": ["send"], "once": True},
    {"id": "frozen", "effect": "block", "writes": ["db/**"]},
    *({"id": f"r{n}", "effect": "block", "command": ["git", f"verb{n}"]} for n in range(48))]}


def canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def record_digest(key: str, value: str) -> int:
    return int(hashlib.sha256(f"{key}\n{value}".encode()).hexdigest(), 16)


def add_history(path: str, events: int) -> None:
    """Append failed attempts as the guard would, less the flush for each. Replay checks them."""
    with closing(sqlite3.connect(path)) as database, database:
        seq, link, state_hex = database.execute("SELECT * FROM checkpoints").fetchone()
        database.execute("DELETE FROM checkpoints")
        state, last = int(state_hex, 16), seq + events
        for number in range(events // 2):
            action = hashlib.sha256(str(number).encode()).hexdigest()[:16]
            claim = {"action": action, "rule": "send", "summary": f"send {number}", "once": True}
            running = canonical({**claim, "seq": seq + 1, "at": 0, "status": "running"})
            failed = canonical({**json.loads(running), "status": "failed", "settled_at": 0,
                                "settled_seq": seq + 2})
            key = f"action/{action}"
            during = state ^ record_digest(key, running) ^ record_digest(f"open/{action}", running)
            state ^= record_digest(key, failed)
            database.execute("INSERT INTO records VALUES (?, ?)", (key, failed))
            for kind, data, digest in (("claimed", claim, during), (
                    "finished", {"action": action, "outcome": "failed"}, state)):
                seq += 1
                text = f"babel-journal/1\n{link}\n{seq}\n0\n{kind}\n{canonical(data)}"
                link = hashlib.sha256(text.encode()).hexdigest()
                database.execute("INSERT INTO events VALUES (?, 0, ?, ?, ?)",
                                 (seq, kind, canonical(data), link))
                if seq % 1000 == 0 or seq == last:
                    database.execute("INSERT INTO checkpoints VALUES (?, ?, ?)",
                                     (seq, link, f"{digest:064x}"))


def figures(binary: str) -> Iterator[Figure]:
    for project in ("long", "empty"):
        os.makedirs(f"{project}/.babel")
        save(f"{project}/.babel/intent.json", CONTRACT)
        seconds(["env", "-C", project, binary, "guard", "authorize"])
    add_history("long/.babel/state/journal.db", 100_000)
    yield Figure("guard replay of 100,000 events, seconds",
                 seconds(["env", "-C", "long", binary, "guard", "replay"]))

    def timed(project: str, action: str) -> float:
        os.chdir(project)
        elapsed = seconds([binary, "guard", "check"], f"../{action}")
        os.chdir("..")
        return elapsed

    def ratio(name: str, ours: tuple[str, str], theirs: tuple[str, str], target: float,
              runs: int) -> Figure:
        pairs = sorted(((timed(*ours), timed(*theirs)) for _ in range(runs)),
                       key=lambda pair: pair[0] / pair[1])
        a, b = pairs[runs // 2]
        return Figure(name, a / b, target, f"{a * 1000:.2f} ms against {b * 1000:.2f} ms")

    def action(name: str, command: str) -> str:
        return save(name, {"tool": "Bash", "input": {"command": command}})

    send = action("send.json", "./send a")
    yield ratio("guard decision, 100,000 events / none", ("long", send), ("empty", send), 1.5, 201)
    line = "cd . && git log -n {0} \"$(date)\" | sed 's/a/b/' > out{0}.txt\n"
    long, short = (action(f"{count}.json", "".join(line.format(n) for n in range(count)))
                   for count in (10_000, 1_000))
    yield ratio("guard decision, 10x the command", ("empty", long), ("empty", short), 15, 7)
    usual = os.path.abspath(action("usual.json", "cd src && git status --short | head -5"))
    os.chdir("empty")
    figure = compare("guard decision, 50 rules / empty process", [binary, "guard", "check"],
                     EMPTY_PROCESS, 4, 201, usual)
    os.chdir("..")
    yield figure
