#!/usr/bin/env python3
"""Run the live tests for one client, in a sandbox with only loopback and no inherited variables.

Usage: tests/hosts/run.py BABELCI CLIENT [--keep FOLDER | --record] [arguments for unittest]

--keep leaves each test's home and repository in FOLDER, with the events that the client sent.
--record writes the events of one session to tests/data/events, which other tests replay.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def write_etc(etc):
    (etc / "ssl/certs").mkdir(parents=True)
    (etc / "hosts").write_text("127.0.0.1 localhost\n")
    (etc / "passwd").write_text("user:x:1000:1000::/tmp:/bin/bash\n")
    # One client refuses to start without a root certificate, though it uses none.
    root = min(Path("/usr/share/ca-certificates/mozilla").glob("*.crt"))
    (etc / "ssl/certs/ca-certificates.crt").write_text(root.read_text())


def run(binary, client, scratch, arguments):
    with tempfile.TemporaryDirectory() as etc:
        write_etc(Path(etc))
        command = ["bwrap", "--unshare-all", "--die-with-parent", "--clearenv", "--uid", "1000",
                   "--gid", "1000", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp",
                   "--bind", scratch, "/scratch", "--chdir", "/tests/hosts"]
        shown = {"/usr": "/usr", "/etc": etc, "/tests": HERE.parent, "/opt/babelci": binary,
                 "/opt/node_modules": (HERE / "node_modules").resolve()}
        for place, source in shown.items():
            command += ["--ro-bind", source, place]
        for name in ("bin", "lib", "lib64"):
            command += ["--symlink", f"usr/{name}", f"/{name}"]
        variables = {"CLIENT": client, "PATH": "/usr/local/bin:/usr/bin", "LANG": "C.UTF-8"}
        for name, value in variables.items():
            command += ["--setenv", name, value]
        command += ["python3", "-B", "-m", "unittest", *arguments]
        return subprocess.run([str(word) for word in command], stdin=subprocess.DEVNULL).returncode


def main():
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    binary, client, *arguments = sys.argv[1:]
    if arguments[:1] == ["--keep"]:
        os.makedirs(arguments[1], exist_ok=True)
        return run(Path(binary).resolve(), client, Path(arguments[1]).resolve(), arguments[2:])
    with tempfile.TemporaryDirectory() as scratch:
        if arguments != ["--record"]:
            return run(Path(binary).resolve(), client, scratch, arguments)
        status = run(Path(binary).resolve(), client, scratch, ["test_record"])
        if status == 0:
            shutil.copy(f"{scratch}/{client}.jsonl", HERE.parent / "data/events")
        return status


if __name__ == "__main__":
    sys.exit(main())
