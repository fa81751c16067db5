"""Start-up, large files and growth. It uses only commands that the Python babelci has too."""

import os
from collections.abc import Iterator

from measuring import EMPTY_PROCESS, ROOT, Figure, compare, peak_bytes, python_load, save, seconds


def sealed_handoff(binary: str, size: int, chained: bool = False) -> str:
    """A chained handoff has an alias for each object, and its sources form one line to the root."""
    sources = size if chained else 40
    ids = [f"catalog.shelf{number * 104729 % size}.count" for number in range(size)]
    path = save(f"handoff-{size}-{chained}.json", {
        "handoff_id": "bench", "task": {"task_id": "bench"}, "producer": {"agent": "bench"},
        "objects": [{"object_id": name, "kind": "metric", "required": number % 3 == 0,
                     "provenance": f"census/{number % sources}",
                     "value": {"room": f"floor/{number}", "books": number, "open": True}}
                    for number, name in enumerate(ids)],
        "aliases": [[f"s{number}", name] for number, name in enumerate(ids) if chained],
        "provenance": {"authority_root": "library", "edges": [
            [f"census/{n}", f"census/{n + 1}" if chained and n + 1 < sources else "library"]
            for n in range(sources)]}})
    seconds([binary, "seal", path, "--in-place"])
    return path


def figures(binary: str) -> Iterator[Figure]:
    usual = [binary, "verify", str(ROOT / "examples/clean-handoff.json")]
    yield compare("usual verify / empty process", usual, EMPTY_PROCESS, 1.6, runs=300)
    yield compare("the same with an expectation / empty process",
                  [*usual, "--expect", str(ROOT / "examples/expect.json")], EMPTY_PROCESS, 2.5, 300)
    large = sealed_handoff(binary, 100_000)
    yield compare("verify of 100,000 objects / json.load", [binary, "verify", large],
                  python_load(large), 0.5, runs=9)
    yield Figure("its peak memory / file size",
                 peak_bytes([binary, "verify", large]) / os.path.getsize(large), 3,
                 f"the file has {os.path.getsize(large) / 1e6:.0f} MB")
    yield compare("diff of two such files / json.load", [binary, "diff", large, large],
                  python_load(large), 0.8)
    longer, shorter = (sealed_handoff(binary, size, chained=True) for size in (100_000, 10_000))
    yield compare("ten times the chain and aliases", [binary, "verify", longer],
                  [binary, "verify", shorter], 15)
