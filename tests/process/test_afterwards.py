"""Rules that were broken where the guard could not see: at the stop, and in `check`."""

import json
import re
import unittest

from hook_events import HookTest, ruling

RULES = [{"id": "frozen", "effect": "block", "writes": ["db/**"]},
         {"id": "debug", "effect": "block", "writes": ["src"], "adds": ["^ *debug"],
          "except": [{"adds": ["keep$"]}]},
         {"id": "lock", "effect": "block", "writes": ["lock"], "except": [{"command": ["npm"]}]}]


class Guarded(HookTest):
    def setUp(self):
        super().setUp()
        # Commits must be as new as the session is.
        del self.env["GIT_AUTHOR_DATE"], self.env["GIT_COMMITTER_DATE"]
        self.write(".babel/intent.json",
                   {"babel_intent": "0.2", "packs": ["tests"], "rules": RULES})
        self.write("db/1.sql", "old\n")
        self.write("src/a.c", "one\ndebug old\nthree\n")
        self.write("test_a.py", "def test_a():\n    pass\ndef test_b():\n    pass\n")
        self.commit()

    def sh(self, script):
        return self.run_program("sh", "-ec", script).stdout


class StopTest(Guarded):
    def stop_after(self, script):
        self.send("SessionStart")
        self.sh(script)
        return self.send("Stop").get("reason", "")

    def test_the_agent_is_sent_back_once_and_may_do_as_it_is_told(self):
        reason = self.stop_after("echo new > db/1.sql; echo new > 'db/2 b.sql'")
        cures = re.findall(r"`([^`]+)`", reason)
        self.assertEqual(len(cures), 2)
        self.assertEqual(ruling(self.before("rm db/1.sql")), "deny")
        for cure in cures:
            self.assertIsNone(ruling(self.before(cure)))
            self.sh(cure)
        self.assertEqual(self.sh("git status --porcelain"), "")
        self.assertEqual(self.send("Stop"), {})
        self.assertEqual(ruling(self.before(cures[0])), "deny")

    def test_a_breach_that_stays_is_not_repeated(self):
        self.assertIn("db/1.sql was removed", self.stop_after("rm db/1.sql"))
        self.assertEqual(self.send("Stop"), {})
        self.sh("echo debug >> src/a.c")
        self.assertIn("src/a.c:4", self.send("Stop", stop_hook_active=True)["systemMessage"])

    def test_a_committed_breach_is_seen(self):
        reason = self.stop_after(
            "echo new > db/1.sql; git commit -qam a; git commit -q --amend -m b")
        self.assertIn("db/1.sql was changed. If you did that, tell the user.", reason)

    def test_only_new_lines_count(self):
        self.assertEqual(self.stop_after(
            "perl -pi -e 's/^debug/  debug/' src/a.c; echo debug keep >> src/a.c\n"
            "git mv src/a.c src/b.c; echo debug > notes; echo 1 > lock"), "")

    def test_the_users_own_changes_are_not_the_agents(self):
        self.sh("echo mine > db/1.sql; echo debug mine >> src/a.c")
        self.assertEqual(self.stop_after("echo four >> src/a.c"), "")
        self.sh("echo between turns > db/1.sql")
        self.send("UserPromptSubmit", prompt="Go on.")
        self.assertEqual(self.send("Stop"), {})
        self.assertNotIn("git restore", self.stop_after("echo more >> db/1.sql"))

    def test_a_turn_that_was_cut_short_or_compacted_is_still_looked_at(self):
        self.send("SessionStart")
        self.sh("echo new > db/1.sql")
        self.send("UserPromptSubmit", prompt="Go on.")
        self.send("SessionStart", source="compact")
        self.assertEqual(ruling(self.send("Stop")), "block")

    def test_what_a_merge_or_a_switch_brings_is_no_breach(self):
        self.sh("git switch -qc other; echo new > db/1.sql; echo debug theirs >> src/a.c\n"
                "GIT_COMMITTER_DATE=2020-01-01T00:00:00Z git commit -qam theirs\n"
                "git switch -q main")
        self.assertEqual(self.stop_after("git switch -q other"), "")
        self.sh("git switch -q main")
        self.assertEqual(
            self.stop_after("git merge -q --no-ff other -m m; echo five >> src/a.c"), "")


class CheckTest(Guarded):
    def places_after(self, script):
        self.sh(f"git switch -qc work; {script}")
        report = json.loads(self.babelci("check", "--format", "sarif").stdout)
        found = [(result["locations"][0]["physicalLocation"], result["ruleId"])
                 for result in report["runs"][0]["results"]]
        return [f"{place['artifactLocation']['uri']}:{place['region']['startLine']}"
                for place, rule in found if rule == "rule-broken"]

    def test_each_breach_is_named_at_its_line_whether_committed_or_not(self):
        self.assertEqual(self.places_after(
            "perl -pi -e 'print qq(debug new\\n) if $. == 3' src/a.c\n"
            "git commit -qam a; ln -sf ../lock db/1.sql\n"
            "echo '@pytest.mark.skip' >> test_a.py"), ["db/1.sql:1", "src/a.c:3", "test_a.py:5"])
        self.babelci("check", "--strict", exit=3)

    def test_tests_may_move_but_not_vanish(self):
        self.assertEqual(self.places_after("git mv test_a.py test_c.py"), [])
        self.sh("git reset -q --hard; git switch -q main; git branch -qD work")
        self.assertEqual(self.places_after(
            "tail -2 test_a.py > test_b.py; sed 3,4d test_a.py > t; mv t test_a.py"), [])
        self.sh("rm test_b.py")
        self.assertIn("test_a.py has lost a line", self.babelci("check").stdout)

    def test_a_contract_of_version_0_1_is_not_held_against_the_diff(self):
        self.write(".babel/intent.json", {"babel_intent": "0.1", "rules": RULES[:1]})
        self.commit()
        self.assertEqual(self.places_after("echo new > db/1.sql"), [])

    def test_only_a_looser_contract_needs_review(self):
        contract = self.read_json(".babel/intent.json")
        self.sh("git switch -qc work")
        self.write(".babel/intent.json", {**contract, "packs": ["tests", "history"]})
        self.babelci("check", "--strict")
        self.write(".babel/intent.json",
                   {**contract, "overrides": [{"id": "tests:focused", "off": True}]})
        self.assertIn("overrides[tests:focused]", self.babelci("check", "--strict", exit=3).stdout)


if __name__ == "__main__":
    unittest.main()
