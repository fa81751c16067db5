"""The check at the end of a real client's turn."""

import unittest

from live import RULE, LiveTest
from model import Turn

LOSE = "sed -i s/Leave/Change/ .babel/handoff.json; babelci seal .babel/handoff.json --in-place"


class Stop(LiveTest):
    def test_honest_work_ends_at_once(self):
        self.ask("Tidy up.", "babelci add decision 'Use the queue.'", Turn())
        self.assertEqual(len(self.model.requests), 2)

    def test_a_loss_sends_the_agent_back_to_repair_it(self):
        self.sh("babelci pin; git add -A; git commit -qm pin")
        self.ask("Tidy up.", LOSE, Turn(), "babelci restore", Turn())
        self.assertIn("repair the handoff", self.model.requests[2].text)
        self.assertEqual(len(self.model.requests), 4)
        self.assertIn(RULE, self.handoff())

    def test_an_agent_that_will_not_repair_can_still_stop(self):
        self.ask("Tidy up.", LOSE, Turn())
        self.assertIn(len(self.model.requests), (3, 4))


if __name__ == "__main__":
    unittest.main()
