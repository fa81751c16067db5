"""No command opens a socket: each one that `babelci --help` lists runs for real under strace."""

import re
import shutil
import sys
import unittest
from typing import Any

from tour import Tour


@unittest.skipUnless(sys.platform == "linux", "strace is for Linux")
class Offline(Tour):
    def setUp(self) -> None:
        super().setUp()
        self.assertTrue(shutil.which("strace"), "install strace")
        self.env["ASAN_OPTIONS"] = "detect_leaks=0"  # The leak checker is a tracer too.

    def traced(self, *argv: Any, **options: Any) -> tuple[str, list[str]]:
        """Its output and its network calls. Threads count; the programs that it starts do not."""
        log = self.home / "calls"
        done = self.run_program("strace", "-f", "-b", "execve", "-qq", "-o", log,
                                "-e", "trace=%network,io_uring_setup", *argv, **options)
        return done.stdout, re.findall(r"^\d+ +(\w+)\(", log.read_text(), re.MULTILINE)

    def visit(self, words: list[str], **options: Any) -> str:
        printed, calls = self.traced(self.binary, *words, **options)
        self.assertEqual(calls, [], words)
        return printed

    def test_no_command_opens_a_socket(self) -> None:
        self.take_the_tour()

    def test_a_socket_would_be_seen_even_in_a_thread(self) -> None:
        script = "import socket, threading; threading.Thread(target=socket.socketpair).start()"
        self.assertIn("socketpair", self.traced(sys.executable, "-c", script)[1])


if __name__ == "__main__":
    unittest.main()
