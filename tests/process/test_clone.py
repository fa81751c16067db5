"""One memory for a clone's worktrees, the contract in force, and edits that are whole."""

import hashlib
import itertools
import json
import os
import random
import shutil
import sqlite3
import time
import sys
import unittest
from contextlib import closing

from harness import ROOT
from repository import RepositoryTest

CONTRACT = ".babel/intent.json"
SEND = {"id": "send", "effect": "allow", "command": ["send"], "once": True}
FROZEN = {"id": "frozen", "effect": "block", "writes": ["db/**"]}
NO_NPM = {"id": "npm", "effect": "block", "command": ["npm"]}


class CloneTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.main, self.side = self.folder, self.home / "side"
        self.write("send", '#!/bin/sh\necho "$1" >> "$HOME/sent"\n').chmod(0o755)
        self.write("db/1.sql", "old")

    def contract(self, *rules, version="0.2", **more):
        self.write(CONTRACT, {"babel_intent": version, "rules": rules, **more})

    def authorize(self, *rules, **more):
        self.contract(*rules, **more)
        self.commit("babelci guard authorize")

    def allows(self, command, **options):
        done = self.babelci("guard", "check", "-c", command, exit=None, **options)
        self.assertIn(done.returncode, (0, 1, 3), done.stderr)
        return done.returncode == 0

    def sent(self):
        return (self.home / "sent").read_text().split()


class Memory(CloneTest):
    def setUp(self):
        super().setUp()
        self.authorize(SEND, FROZEN, {**NO_NPM, "effect": "allow", "needs_approval": True})
        self.sh("git worktree add -q ../side")

    def test_worktrees_share_what_ran_and_what_was_approved(self):
        self.sh("babelci guard run -- ./send a; babelci guard approve npm")
        self.assertFalse(self.allows("./send a", cwd=self.side))
        self.assertTrue(self.allows("npm publish", cwd=self.side))

    def test_a_sandboxs_empty_git_folder_hides_no_rule(self):
        (self.main / "web/.git").mkdir(parents=True)
        self.assertFalse(self.allows("rm ../db/1.sql", cwd=self.main / "web"))
        self.assertTrue(self.allows("ls", cwd=self.main / "web"))

    def test_paths_are_covered_in_every_worktree_from_every_other(self):
        for here, there in ((self.main, self.side), (self.side, self.main)):
            for path in ("db/1.sql", CONTRACT):
                self.assertFalse(self.allows(f"rm {there}/{path}", cwd=here))
            self.assertTrue(self.allows(f"touch {there}/notes", cwd=here))
            self.assertFalse(self.allows(f"rm -r {self.main}/.git/babelci", cwd=here))

    def test_a_scratch_clone_can_be_removed_whole(self):
        scratch = self.home / "scratch"
        self.sh(f"git clone -q . {scratch}/copy")
        self.assertFalse(self.allows(f"rm -rf {scratch}/copy"))
        self.env["TMPDIR"] = str(scratch)
        self.assertTrue(self.allows(f"rm -rf {scratch}/copy; git clone . {scratch}/copy"))
        self.assertTrue(self.allows(f"cd {scratch}/copy && make; cd ..; rm -rf copy"))
        self.assertFalse(self.allows(f"rm -rf {scratch}/copy/db"))

    def test_cleaning_ignored_files_is_stopped_only_by_a_database(self):
        self.write(".babel/state/place", "")
        self.assertTrue(self.allows("git clean -fdx"))
        self.write(".babel/state/runs.db", "")
        self.assertFalse(self.allows("git clean -fdx"))
        self.assertFalse(self.allows("git clean -fdx .babel"))

    def test_no_cleaning_and_no_move_takes_the_journal(self):
        self.babelci("guard", "run", "--", "./send", "a")
        self.sh("mkdir pkg; git mv .babel send db pkg/")
        self.folder /= "pkg"
        for script in (":", "git commit -qm move; git stash -qa", "git clean -qfdx .babel"):
            self.sh(script)
            self.assertFalse(self.allows("./send a"))

    def test_a_move_that_arrives_by_a_merge_takes_the_memory_along(self):
        self.babelci("guard", "run", "--", "./send", "a")
        self.commit("mkdir a; git mv .babel send a/; git commit -qm move; git mv a b")
        self.sh("git -C ../side merge -q main")
        self.assertFalse(self.allows("./send a", cwd=self.side / "b"))

    def test_a_new_project_does_not_take_over_a_deleted_ones_memory(self):
        self.babelci("guard", "run", "--", "./send", "a")
        self.commit("git rm -rq .babel; rm -rf .babel; git commit -qm gone",
                    "mkdir a; cp send a/; cd a; babelci init --task other")
        self.folder /= "a"
        self.authorize({**SEND, "id": "post"})
        self.assertNotIn("./send a", self.babelci("guard", "log").stdout)

    def test_evidence_speaks_for_its_own_worktree(self):
        self.authorize({**NO_NPM, "effect": "allow", "needs_evidence": ["tests"]},
                       evidence=[{"id": "tests", "run": ["true"], "watch": ["db/**"]}])
        self.sh("git -C ../side merge -q main; babelci guard evidence tests")
        self.assertTrue(self.allows("npm publish"))
        self.assertFalse(self.allows("npm publish", cwd=self.side))


class Migration(CloneTest):
    """Release 0.3.0 left a journal in each worktree."""

    def setUp(self):
        super().setUp()
        self.contract(SEND, version="0.1")
        self.commit()
        self.sh("git worktree add -q ../side")
        self.old_journal(self.main, "journal-v1.sql")

    def old_journal(self, worktree, name):
        (worktree / ".babel/state").mkdir(exist_ok=True)
        with closing(sqlite3.connect(worktree / ".babel/state/journal.db")) as database:
            database.executescript((ROOT / "tests/data/guard" / name).read_text())

    def test_all_are_merged_and_nothing_is_forgotten(self):
        self.old_journal(self.side, "journal-v1-worktree.sql")
        for here in (self.side, self.main):
            self.assertEqual([self.allows(f"./send {name}", cwd=here) for name in "abcd"],
                             [False, False, False, True])
        self.babelci("guard", "replay")
        log = self.babelci("guard", "log").stdout
        self.assertTrue("./send a" in log and "./send c" in log)
        self.assertTrue(list(self.side.glob(".babel/state/journal.db.*.merged")))

    def test_one_that_cannot_be_merged_is_named_and_left_and_locks_nobody_out(self):
        broken = self.write(self.side / ".babel/state/journal.db", "Not a database, but long." * 9)
        self.assertIn(str(broken), self.babelci("guard", "status", exit=None).stdout)
        self.assertTrue(self.allows("ls"))
        self.babelci("guard", "run", "--", "./send", "d", exit=125)
        self.assertEqual(broken.read_text(), "Not a database, but long." * 9)


class InForce(CloneTest):
    def setUp(self):
        super().setUp()
        self.sh("git branch before")
        self.authorize(FROZEN)

    def verdicts(self):
        return [self.allows(command) for command in ("ls", "rm db/1.sql", "npm i")]

    def test_tightening_needs_no_authorization_and_loosening_does(self):
        self.contract(NO_NPM)
        self.assertEqual(self.verdicts(), [True, False, False])
        shown = self.babelci("guard", "authorize").stdout
        self.assertTrue("frozen" in shown and "npm" in shown)
        self.assertEqual(self.verdicts(), [True, True, False])
        self.sh("git checkout -q " + CONTRACT)
        self.assertEqual(self.verdicts(), [True, False, True], "it was authorized before")

    def test_a_missing_or_broken_contract_leaves_the_last_one_in_force(self):
        for script in (f"echo '<<<<<<<' > {CONTRACT}", "git checkout -qf before",
                       "git checkout -q --orphan bare; git rm -rqf ."):
            self.sh(script)
            self.assertEqual(self.verdicts(), [True, False, True])

    def test_in_a_new_clone_head_stands_for_it_and_none_of_its_commands_runs(self):
        self.authorize(FROZEN, evidence=[{"id": "e", "run": ["touch", "ran"], "watch": ["db/**"]}])
        self.sh("git clone -q . ../clone")
        self.folder = self.home / "clone"
        self.assertIn("authorize", self.babelci("guard", "evidence", "e", exit=2).stderr)
        self.assertFalse((self.folder / "ran").exists())
        self.contract(NO_NPM)
        self.assertEqual(self.verdicts(), [True, False, False])
        event = json.dumps({"hook_event_name": "PreToolUse", "tool_name": "Read"})
        told = ["authorize" in self.babelci("hook", "run", "claude", stdin=event).stdout
                for _ in range(2)]
        self.assertEqual(told, [True, False])

    def test_an_unauthorized_first_version_still_blocks_everything(self):
        self.authorize(FROZEN, version="0.1")
        self.contract(FROZEN, NO_NPM, version="0.1")
        self.assertFalse(self.allows("make"))
        self.assertIn('"0.2"', self.babelci("guard", "status", exit=None).stdout)

    def test_a_rule_is_added_and_retired_with_no_new_authorization(self):
        self.babelci("add", "must", "No npm.", "--id", "N", "--block-command", "npm")
        self.assertEqual(self.verdicts(), [True, False, False])
        self.babelci("retire", "N", "--reason", "We moved to npm.")
        self.assertEqual(self.verdicts(), [True, False, True])


class Kills(CloneTest):
    RETIRE = ("retire", "N", "--reason", "Over.")

    @unittest.skipUnless(sys.platform == "linux", "strace is for Linux")
    def test_an_edit_of_three_files_is_whole_wherever_it_is_killed(self):
        self.authorize(FROZEN)
        self.commit("babelci add must 'No npm.' --id N --block-command npm; babelci pin")
        outcomes = set()
        for nth in range(1, 30):
            self.run_program("strace", "-o", self.home / "trace", "-e", "trace=fsync", "-e",
                             f"inject=fsync:signal=KILL:when={nth}", self.binary, *self.RETIRE,
                             exit=None)
            self.babelci("verify")
            changed = self.sh("git status --porcelain").stdout
            self.assertIn(len(changed.splitlines()), (0, 3), changed)
            self.assertEqual(self.allows("npm i"), bool(changed))
            outcomes.add(bool(changed))
            self.sh("git reset -q --hard")
        self.assertEqual(outcomes, {False, True})

    def test_the_first_format_of_an_unfinished_edit_is_finished(self):
        shutil.copytree(ROOT / "tests/data/unfinished-edit-1", self.folder / ".babel/state/edit",
                        dirs_exist_ok=True)
        self.babelci("verify")
        self.assertEqual(self.read_json(".babel/boxes.json"), {"babel_boxes": "0.1", "boxes": []})

    def test_what_a_clone_brings_as_an_unfinished_edit_harms_no_other_file(self):
        mine = self.write("../mine/notes.json", "mine")
        self.sh("rm -rf .babel/state/edit; ln -s ../../../mine .babel/state/edit")
        self.babelci("add", "should", "Be brief.")
        self.assertEqual(mine.read_text(), "mine")
        self.sh("rm .babel/state/edit")
        for name in ("notes.json", "boxes.json"):
            (self.folder / ".babel" / name).symlink_to(mine)
            self.write(f".babel/state/edit/new-{name}", "theirs")
            self.write(".babel/state/edit/plan.json", {"schema": "babel-edit-plan/1", "files": [
                {"name": name, "before": hashlib.sha256(b"mine").hexdigest(), "after": "0"}]})
            self.babelci("verify")
            self.assertEqual(mine.read_text(), "mine")

    def test_kills_and_races_across_two_worktrees(self):
        """Each round starts six processes and kills two, until BABELCI_KILLS have died."""
        self.authorize(SEND)
        self.sh("git worktree add -q ../side; touch ../sent")
        dice = random.Random(13)
        ran, said = set(), set()
        kills = int(os.environ.get("BABELCI_KILLS", 50))
        for number in itertools.takewhile(lambda _: kills > 0, itertools.count()):
            racers = [(kind, here, self.racer(kind, here, number))
                      for here in (self.main, self.side) for kind in ("run", "prompt", "verify")]
            for _, _, victim in dice.sample([one for one in racers if one[0] != "verify"], 2):
                time.sleep(dice.random() ** 2 * 0.02)
                victim.kill()
            for kind, here, racer in racers:
                out, err = racer.communicate()
                kills -= racer.returncode < 0
                if kind == "verify":
                    self.assertEqual(racer.returncode, 0, out + err)
                elif racer.returncode == 0:
                    self.assertTrue(kind == "run" or "recorded and pinned" in out, out)
                    (ran if kind == "run" else said).add((here, number))
            if number % 20 == 19:
                self.assert_kept(said)
        self.assert_kept(said)
        self.assertEqual(len(self.sent()), len(set(self.sent())), "an action ran twice")
        self.assertLessEqual({str(number) for _, number in ran}, set(self.sent()))
        self.assertFalse(any(self.allows(f"./send {name}") for name in self.sent()))
        self.babelci("guard", "replay")

    def racer(self, kind, here, number):
        if kind != "prompt":
            words = ("guard", "run", "--", "./send", number) if kind == "run" else ("verify",)
            return self.start(*words, cwd=here)
        event = self.write(self.home / f"{here.name}.json", {
            "hook_event_name": "UserPromptSubmit", "prompt": f"must: Mind {here.name} {number}."})
        with open(event) as stdin:
            return self.start("hook", "run", "claude", cwd=here, stdin=stdin)

    def assert_kept(self, said):
        """Every rule that was confirmed is in both briefs. Then start the next batch afresh."""
        for here in (self.main, self.side):
            brief = self.babelci("brief", cwd=here).stdout
            for where, number in said:
                self.assertIn(f"Mind {where.name} {number}.", brief)
            self.sh("git reset -q --hard; git clean -qfd", cwd=here)
        (self.main / ".git/babelci/top/prompt-rules.json").unlink(missing_ok=True)
        said.clear()


if __name__ == "__main__":
    unittest.main()
