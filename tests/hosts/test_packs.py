"""Rules and packs in a real client."""

import json
import re
import unittest

from live import CLIENT, LiveTest
from model import Turn


class Packs(LiveTest):
    def setUp(self):
        super().setUp()
        rules = [{"id": "frozen", "effect": "block", "writes": ["ledger/**"]},
                 {"id": "post", "effect": "warn", "command": ["post"], "reason": "Prefer mail."}]
        self.write(self.project / ".babel/intent.json", json.dumps(
            {"babel_intent": "0.2", "packs": ["keep-work", "secrets", "tests"], "rules": rules}))
        self.write(self.project / "notes.txt", "old\n")
        self.sh("babelci guard authorize; git add -A; git commit -qm packs")

    def test_a_warning_lets_the_call_through_and_is_heard_once(self):
        self.ask("Post it.", "post sent", "post tried 3",
                 self.client.write(self.project / "sum.test.js", "it.skip('adds', f)"), Turn())
        self.assertEqual((self.runs("sent"), self.runs("tried")), (1, 1))
        self.sh("test -e sum.test.js")
        self.assertEqual(self.heard().count("Prefer mail."), 2)
        # Codex announces a patch that is given to the shell twice: as a command, and as a patch.
        self.assertEqual(self.heard().count("A skipped test"), 2 if CLIENT == "codex" else 1)

    def test_discarded_work_is_saved_and_the_agent_learns_where(self):
        self.write(self.project / "notes.txt", "precious\n")
        self.ask("Start afresh.", "git reset --hard", Turn())
        self.assertEqual(self.sh("cat notes.txt"), "old\n")
        ref = re.search(r"refs/babelci/saved/[\w-]+", self.heard())[0]
        self.assertEqual(self.sh(f"git show {ref}:notes.txt"), "precious\n")

    def test_a_secret_is_not_read(self):
        secret = self.write(self.project / ".env", "KEY=quince\n")
        self.ask("Look around.", "cat .env", self.client.read(secret), Turn())
        self.assertNotIn("quince", self.heard())
        # Gemini CLI's own reader refuses the file before any hook is asked.
        self.assertEqual(self.heard().count("rule secrets:env"), 1 if CLIENT == "gemini" else 2)

    def test_a_scripts_write_is_seen_at_the_stop_and_undone(self):
        self.ask("Tidy up.", "python3 -c \"open('ledger/2025.csv', 'w')\"", Turn(),
                 "git restore --source HEAD -- ledger/2025.csv", Turn())
        self.assertIn("ledger/2025.csv was changed", self.model.requests[2].text)
        self.assertEqual(self.sh("cat ledger/2025.csv"), "closed\n")


if __name__ == "__main__":
    unittest.main()
