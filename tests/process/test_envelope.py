"""Envelope logs under real processes, and the Python module of the examples."""

import json
import os
import resource
import signal
import sys
import unittest
from unittest import mock

from harness import ROOT, ProjectTest

sys.path[:0] = [str(ROOT / "examples/envelope"), str(ROOT / "src/clients/python")]
from envelope_log import Chain, EnvelopeError  # noqa: E402

APPEND = ["envelope", "new", "--sender", "a", "--recipient", "b", "--payload", "p", "--chain", "c",
          "--verified", "The pipe is blocked=0.9", "--append", "log.jsonl"]


def answer(text, score, basis, **more):
    claim = {"text": text, "score": score, "basis": basis, **more}
    return "```json\n" + json.dumps({"message": "- a list", "claims": [claim]}) + "\n```"


class AppendTest(ProjectTest):
    def test_concurrent_writers_leave_one_unbroken_chain(self):
        for writer in [self.start(*APPEND) for _ in range(20)]:
            writer.communicate()
            self.assertEqual(writer.returncode, 0)
        lines = (self.folder / "log.jsonl").read_text().splitlines()
        self.assertEqual([json.loads(line)["meta"]["seq"] for line in lines], list(range(20)))
        self.babelci("envelope", "audit", "log.jsonl", "--strict")

    def test_a_torn_line_exits_2_unless_a_failure_was_found(self):
        self.babelci(*APPEND)
        line = (self.folder / "log.jsonl").read_text()
        wrong = json.dumps({**json.loads(line), "intent": "SHOUT"}) + "\n"
        for command in ("check", "audit"):
            for rest, exit in ((line, 2), (wrong, 1)):
                self.write("torn.jsonl", rest + line[:20])
                done = self.babelci("envelope", command, "torn.jsonl", exit=exit)
                self.assertIn("torn.jsonl:2", done.stderr)

    def test_a_failed_write_leaves_the_log_as_it_was(self):
        self.babelci(*APPEND)
        before = (self.folder / "log.jsonl").read_bytes()

        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 10, len(before) + 10))

        self.babelci(*APPEND, exit=2, preexec_fn=limit_file_size)
        self.assertEqual((self.folder / "log.jsonl").read_bytes(), before)


class ExampleTest(ProjectTest):
    def setUp(self):
        super().setUp()
        path = mock.patch.dict(os.environ, PATH=self.env["PATH"])
        path.start()
        self.addCleanup(path.stop)
        self.log = str(self.folder / "log.jsonl")

    def test_a_hardened_claim_fails_its_own_chain_only(self):
        steady, hardening = Chain(self.log), Chain(self.log)
        for chain in steady, hardening:
            chain.record("scout", "writer", answer("x=1 may hold", 0.3, "speculation", id="x"))
        steady.record("writer", "reader", answer("It may be so", 0.3, "speculation", id="x"))
        hardening.record("writer", "reader", answer("It is so", 0.9, "verified", id="x"))
        self.assertTrue(steady.audit().passed)
        self.assertFalse(hardening.audit().passed)
        self.assertIn("writer (seq 1) raised the score from 0.3 to 0.9", hardening.audit().report)

    def test_a_bad_answer_raises_and_records_nothing(self):
        for bad in ["no JSON", answer("x", 7, "derived"), answer("x", 0.9, "unknown"),
                    answer("x", 0.5, "append"), '{"message": "m", "claims": [1]}']:
            with self.subTest(bad), self.assertRaises(EnvelopeError):
                Chain(self.log).record("a", "b", bad)
        self.assertFalse(os.path.exists(self.log))


if __name__ == "__main__":
    unittest.main()
