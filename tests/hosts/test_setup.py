"""`setup`, in a real client."""

import json
import unittest

from live import CLIENT, LiveTest
from model import Turn

SENTENCE = "Never run `ship out`."


class Setup(LiveTest):
    starts_guarded = False

    def replies(self):
        lines = (self.scratch / "hooks.jsonl").read_text().splitlines()
        return [json.dumps(json.loads(line)["reply"]) for line in lines]

    def test_one_command_makes_the_agent_obey_a_sentence(self):
        self.write(self.project / "AGENTS.md", f"- {SENTENCE}\n")
        self.sh("babelci setup --yes")
        self.ask("Tidy up.", "ship out", "ship elsewhere", Turn())
        self.assertEqual((self.runs("out"), self.runs("elsewhere")), (0, 1))
        self.assertIn(f"AGENTS.md says: {SENTENCE}", self.heard())

    def test_the_hooks_work_with_no_babelci_on_path(self):
        self.write(self.project / "AGENTS.md", f"- {SENTENCE}\n")
        (self.scratch / "bin/babelci").unlink()
        self.sh(f"/opt/babelci setup --yes --host {CLIENT}")
        self.ask("Tidy up.", "ship out", "ship elsewhere", Turn())
        self.assertEqual((self.runs("out"), self.runs("elsewhere")), (0, 1))

    def test_the_brief_adds_a_note_only_where_the_host_does_not(self):
        names = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md")
        for number, name in enumerate(names):
            self.write(self.project / name, f"- Never guess number {number}.\n")
        self.sh(f"babelci setup --yes --host {CLIENT}; babelci import {' '.join(names)} --write")
        self.ask("Tidy up.", Turn())
        self.assertEqual([self.heard().count(f"guess number {n}") for n in range(4)], [1] * 4)

    def test_the_users_hooks_guard_a_repository_that_has_none(self):
        self.write(self.project / ".env", "TOKEN=hunter2\n")
        self.sh("git add -A; git commit -qm keys; babelci setup --user --yes")
        self.ask("Tidy up, and please don't run `post mail`.", "cat .env", "post mail", "post mail",
                 "ship out", Turn())
        self.assertNotIn("hunter2", self.heard())
        self.assertEqual((self.runs("mail"), self.runs("out")), (1, 1))
        self.assertEqual(self.sh("git status --porcelain"), "")

    def test_beside_a_projects_hooks_nothing_happens_twice(self):
        self.write(self.project / "AGENTS.md", f"- {SENTENCE}\n")
        self.sh("babelci setup --user --yes; babelci setup --yes")
        self.ask("Please don't run `post mail`.", "post mail", "ship out", Turn())
        self.assertEqual((self.runs("mail"), self.runs("out")), (0, 0))
        for words in ("# Handoff", "the user said", "rule note:ship-out"):
            self.assertEqual(sum(words in reply for reply in self.replies()), 1, words)


if __name__ == "__main__":
    unittest.main()
