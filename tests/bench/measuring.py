"""Timing and memory helpers for the benchmarks. Each runs in a scratch folder of its own."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EMPTY_PROCESS = [shutil.which("true") or "/bin/true"]


@dataclass
class Figure:
    name: str
    value: float
    target: float | None = None  # The most that it may be.
    note: str = ""


def seconds(command: list[str], stdin: str = os.devnull) -> float:
    """The wall time of one run, which must succeed."""
    streams = [(os.POSIX_SPAWN_OPEN, 0, stdin, os.O_RDONLY, 0),
               (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    started = time.perf_counter()
    child = os.posix_spawnp(command[0], command, os.environ, file_actions=streams)
    status = os.waitpid(child, 0)[1]
    elapsed = time.perf_counter() - started
    if status != 0:
        raise RuntimeError(f"failed: {' '.join(command)}")
    return elapsed


def compare(name: str, command: list[str], reference: list[str], target: float | None,
            runs: int = 5, stdin: str = os.devnull) -> Figure:
    """The median ratio of two commands' times, run in turn so that both meet the same noise."""
    pairs = [(seconds(command, stdin), seconds(reference, stdin)) for _ in range(runs)]
    ours, theirs = (statistics.median(times) * 1000 for times in zip(*pairs))
    return Figure(name, statistics.median(a / b for a, b in pairs), target,
                  f"{ours:.2f} ms against {theirs:.2f} ms")


def peak_bytes(command: list[str]) -> int:
    """Peak resident memory. GNU time starts the command, as a child of Python inherits its peak."""
    done = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True, check=True)
    return int(done.stderr.split()[-1]) * 1024


def python_load(path: str) -> list[str]:
    return [sys.executable, "-c", "import json, sys; json.load(open(sys.argv[1]))", path]


def save(path: str, value: object) -> str:
    Path(path).write_text(json.dumps(value))
    return path
