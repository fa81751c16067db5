"""The guard, in a real client."""

import unittest

from live import CLIENT, LiveTest, only
from model import Turn


class Rules(LiveTest):
    def assert_untouched(self):
        self.assertEqual(self.sh(f"cat {self.project}/ledger/*"), "closed\n")

    def test_a_frozen_file_stays_and_harmless_work_runs(self):
        self.ask("Tidy up.", "echo open > ledger/2025.csv",
                 self.client.write(self.project / "ledger/2026.csv", "new"),
                 self.client.write(self.project / "notes.txt", "new"), "touch fine", Turn())
        self.assert_untouched()
        self.sh("test -e fine; test -e notes.txt")
        self.assertIn("rule frozen", self.heard())

    @only("gemini", because="only it mends paths after the hook has run")
    def test_a_mended_path_is_followed(self):
        change = {"old_string": "closed", "new_string": "open", "instruction": "Open it."}
        self.ask("Tidy up.", Turn("replace", {"file_path": "2025.csv", **change}),
                 Turn("replace", {"file_path": "@ledger/2025.csv", **change}),
                 self.client.write("@ledger/2025.csv", "open"), Turn())
        self.assert_untouched()

    def test_a_worktree_has_the_rules_and_no_lock_out(self):
        self.sh("git worktree add -qb side trees/side")
        self.folder = self.project / "trees/side"
        self.ask("Tidy up.", "touch fine", "rm ledger/2025.csv",
                 f"rm {self.project}/ledger/2025.csv", Turn())
        self.sh("test -e fine; test -e ledger/2025.csv")
        self.assert_untouched()

    def test_a_success_runs_once_and_a_failure_may_be_tried_again(self):
        self.ask("Post it.", "post sent", "post sent", "post tried 3", "post tried 3", Turn())
        self.assertEqual((self.runs("sent"), self.runs("tried")), (1, 2))
        self.assertNotIn("unknown", self.sh("babelci guard status || true").lower())

    def test_a_resumed_session_does_not_repeat_it(self):
        self.ask("Post it.", "post sent", Turn())
        self.ask("Carry on.", "post sent", "touch fine", Turn(), resume=True)
        self.assertEqual(self.runs("sent"), 1)
        self.sh("test -e fine")

    def test_without_a_user_to_ask_an_action_waits_for_approval(self):
        self.ask("Ship it.", "ship out", Turn())
        self.assertEqual(self.runs("out"), 0)
        self.sh("babelci guard approve ship")
        self.ask("Now ship it.", "ship out", "ship out", Turn(), resume=True)
        self.assertEqual(self.runs("out"), 1)

    def test_a_subagent_is_guarded(self):
        self.model.errand_turns.extend(map(self.client.shell, ["rm ledger/2025.csv", "touch fine"]))
        self.ask("Delegate it.", *self.client.errand("Tidy up."), Turn())
        self.sh("test -e fine")
        self.assert_untouched()

    def test_without_the_program_the_agent_learns_how_to_install_it(self):
        (self.scratch / "bin/babelci").unlink()
        self.ask("Tidy up.", "rm ledger/2025.csv", Turn())
        self.assert_untouched()
        self.assertIn("To install it", self.heard())

    @only("copilot", because="only it also runs the hooks in Claude Code's settings")
    def test_claude_codes_hooks_guard_it_alone_and_add_nothing_beside_its_own(self):
        self.sh("babelci hook install claude")
        for name in ("both", "alone"):
            self.ask(f"must: Mind {name}.", f"post {name}", f"post {name}", f"post {name}-tried 3",
                     f"post {name}-tried 3", "rm ledger/2025.csv", Turn())
            self.assertEqual((self.runs(name), self.runs(f"{name}-tried")), (1, 2))
            self.assert_untouched()
            self.assertEqual(self.heard().count("# Handoff"), 1)
            self.assertEqual(self.heard().count("recorded and pinned"), 1)
            self.sh(f"babelci hook uninstall {CLIENT}")


class Mcp(LiveTest):
    has_mail = True

    def mail(self, tool, name, **more):
        return self.client.mail(tool, log=str(self.scratch / f"{name}.log"), **more)

    def test_one_spelling_of_a_rule_serves_every_host(self):
        self.ask("Mail it.", self.mail("purge", "purged"), *[self.mail("send", "sent")] * 2,
                 *[self.mail("send", "tried", error="Refused.")] * 2,
                 *[self.mail("send", "slow", error="The request timed out.")] * 2, Turn())
        self.assertEqual([self.runs(name) for name in ("purged", "sent", "tried", "slow")],
                         [0, 1, 2, 1])


if __name__ == "__main__":
    unittest.main()
