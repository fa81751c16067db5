"""What the tests that start real processes share: a scratch project and a way to run babelci."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

# Under qemu, posix_spawn cannot report a missing program, and /proc shows the emulator.
native_only = unittest.skipIf("BABELCI_EMULATED" in os.environ, "the program runs under qemu")


def scratch_environment(home: Path, binary: Path) -> dict[str, str]:
    """An environment with `binary` on PATH, in which commits get the same ids on every run."""
    (home / "bin").mkdir()
    (home / "bin/babelci").symlink_to(binary.resolve())
    (home / ".gitconfig").write_text(
        "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n"
        "[gc]\nauto = 0\n")
    date = "2026-01-05T09:00:00Z"
    return {"PATH": f"{home}/bin:{os.environ['PATH']}", "HOME": str(home), "LC_ALL": "C.UTF-8",
            "GIT_CONFIG_NOSYSTEM": "1", "GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}


class ProjectTest(unittest.TestCase):
    """Each test gets an empty folder, `self.folder`. BABELCI names the program."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name).resolve()
        self.binary = Path(os.environ.get("BABELCI", ROOT / "build/babelci")).resolve()
        self.env = scratch_environment(self.home, self.binary)
        self.folder = self.home / "project"
        self.folder.mkdir()

    def run_program(self, *argv: Any, exit: int | None = 0, stdin: str = "",
                    **options: Any) -> subprocess.CompletedProcess[str]:
        """Run a program in the project, and check its exit code unless `exit` is None."""
        options = {"cwd": self.folder, "env": self.env, "timeout": 120, **options}
        done = subprocess.run([str(word) for word in argv], input=stdin, capture_output=True,
                              text=True, check=False, **options)
        if exit is not None:
            self.assertEqual(done.returncode, exit, f"{argv}\n{done.stdout}{done.stderr}")
        return done

    def babelci(self, *words: Any, **options: Any) -> subprocess.CompletedProcess[str]:
        return self.run_program(self.binary, *words, **options)

    def start(self, *words: Any, **options: Any) -> subprocess.Popen[str]:
        """Start babelci without waiting for it."""
        options = {"cwd": self.folder, "env": self.env, "stdin": subprocess.DEVNULL,
                   "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen([str(self.binary), *map(str, words)], text=True, **options)

    def write(self, name: str, content: Any) -> Path:
        """Write text, or any other value as JSON."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))
        return path

    def read_json(self, name: str) -> Any:
        return json.loads((self.folder / name).read_text())
