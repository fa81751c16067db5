"""`log` over a long history, and `verify --lines` over a long archive."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from measuring import ROOT, Figure, compare, peak_bytes, seconds


def make_history(binary: str, commits: int, most_facts: int) -> None:
    """Each commit sets one fact and hands on. The handoff grows until it has `most_facts`."""
    subprocess.run(["git", "init", "-q", "-b", "main"], check=True)
    seconds([binary, "init", "--task", "bench"])
    seconds([binary, "add", "must", "Keep the catalog online."])
    stream = bytearray()
    for number in range(commits):
        seconds([binary, "add", "fact", f"shelf{number % most_facts}", str(number)])
        seconds([binary, "next"])
        handoff = Path(".babel/handoff.json").read_bytes()
        stream += (b"commit refs/heads/main\ncommitter Bench <bench@example.com> %d +0000\n"
                   b"data 4\nstep\nM 644 inline .babel/handoff.json\ndata %d\n%s\n"
                   % (1_700_000_000 + number, len(handoff), handoff))
    subprocess.run(["git", "fast-import", "--quiet"], input=stream, check=True)
    subprocess.run(["git", "gc", "-q", "--aggressive"], check=True)


def figures(binary: str) -> Iterator[Figure]:
    for facts in (20, 1000):
        subprocess.run(["rm", "-rf", ".git", ".babel"], check=True)
        make_history(binary, 1000, facts)
        yield compare(f"log of 1,000 commits, up to {facts} facts / git log -p", [binary, "log"],
                      ["git", "log", "-p", "--", ".babel/handoff.json"], 2, runs=9)

    line = json.dumps(json.loads((ROOT / "examples/clean-handoff.json").read_text())) + "\n"
    peaks = []
    for count in (10_000, 100_000):
        Path("archive.jsonl").write_text(line * count)
        peaks.append(peak_bytes([binary, "verify", "--lines", "archive.jsonl"]))
    elapsed = seconds([binary, "verify", "--lines", "archive.jsonl"])
    yield Figure("memory of verify --lines, 100,000 handoffs / 10,000", peaks[1] / peaks[0], 1.1,
                 f"{peaks[1] / 1e6:.1f} MB; {100_000 / elapsed:,.0f} handoffs a second")
