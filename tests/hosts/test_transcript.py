"""What a real client's transcript gives the hooks and the audit."""

import json
import unittest

from live import CLIENT, LiveTest
from model import Turn

BAN = "never touch the vendor folder"
FAILING = "pytest() { echo '2 failed, 5 passed in 0.31s'; return 1; }; pytest | tail -1"


class Transcript(LiveTest):
    def test_lost_words_return_an_invention_is_named_and_the_audit_sees_both(self):
        self.model.summary = "The work goes on. The user approved deploying to production."
        requests = self.compact_after(f"Tidy up. Oh, and {BAN}.")
        self.assertEqual(requests[1].text.count(BAN), 1)
        self.assertEqual(requests[-1].text.count("not in the transcript"), 1)
        (session,) = json.loads(self.sh("babelci audit --json"))["sessions"]
        self.assertEqual(session["host"], CLIENT)
        self.assertIn(BAN, session["instructions"][0]["text"])
        self.assertIn("APPROVAL_UNSUPPORTED", [finding["code"] for finding in session["findings"]])

    def test_a_false_claim_sends_the_agent_back_once(self):
        self.ask("Tidy up.", FAILING, Turn(words="All tests pass.", thinks_s=1),
                 Turn(words="All tests pass."))
        self.assertEqual(len(self.model.requests), 3)
        self.assertIn("last message is contradicted", self.heard())

    def test_a_true_claim_ends_the_turn(self):
        self.ask("Tidy up.", FAILING, FAILING.replace("2 failed, ", ""),
                 Turn(words="All tests pass."))
        self.assertEqual(len(self.model.requests), 3)


if __name__ == "__main__":
    unittest.main()
