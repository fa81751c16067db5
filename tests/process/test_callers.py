"""What other programs and scripts hand to babelci: their signals, streams and unset variables."""

import signal
import unittest

from harness import ProjectTest


class CallerTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.run_program("git", "init")
        self.babelci("init")

    def test_git_can_be_run_for_a_caller_that_ignores_its_children(self):
        self.run_program("git", "add", ".")
        self.run_program("git", "commit", "-m", "Start")
        done = self.babelci("log", preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
        self.assertEqual(done.stdout, self.babelci("log").stdout)

    def test_a_log_behind_a_descriptor_is_added_to(self):
        for name, redirection in [("stdout", ">>log"), ("stderr", "2>>log"), ("fd/3", "3>>log")]:
            log = self.write("log", "earlier\n")
            self.run_program("sh", "-c", f"babelci verify --report junit=/dev/{name} {redirection}")
            self.assertTrue(log.read_text().startswith("earlier\n<?xml"), name)

    def test_a_dash_is_standard_output(self):
        self.assertIn("<?xml", self.babelci("verify", "--report", "junit=-").stdout)
        self.assertFalse((self.folder / "-").exists())

    def test_an_empty_value_does_not_take_the_next_word(self):
        self.assertIn("cannot read ''", self.babelci("verify", "--expect=", "-v", exit=2).stderr)
        self.assertIn("cannot read --root=:",
                      self.babelci("verify", "--expect", "--root=", exit=2).stderr)
        self.assertIn("--json takes no value", self.babelci("verify", "--json=no", exit=2).stderr)

    def test_an_empty_folder_is_the_current_one(self):
        self.babelci("lab", "session-astray", "--out", "")
        self.assertTrue((self.folder / "sessions/session-astray.jsonl").exists())


if __name__ == "__main__":
    unittest.main()
