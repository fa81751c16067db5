"""The keep-work pack, on real repositories."""

import re
import time
import unittest

from hook_events import HookTest, context, ruling


class KeepWorkTest(HookTest):
    def setUp(self):
        super().setUp()
        self.babelci("guard", "init")
        self.babelci("guard", "authorize")
        self.write("a.txt", "old\n")
        self.write(".gitignore", "*.log\n")
        self.commit()

    def sh(self, script):
        return self.run_program("sh", "-ec", script).stdout

    def refs(self):
        return self.sh("git for-each-ref --format='%(refname)' refs/babelci").split()

    def discard(self, command):
        """Run a command as a host would, and give what the agent is told."""
        reply = self.before(command)
        self.assertIsNone(ruling(reply))
        self.sh(command)
        return context(reply)

    def bring_back(self, advice, name):
        command = re.findall(r"`([^`]+)`", advice)[0].replace("FILE", f"'{name}'")
        self.discard(command)
        return (self.folder / name).read_text()

    def test_what_each_command_discards_can_be_brought_back(self):
        for command in ("git reset --hard", "git checkout -- .", "git checkout a.txt",
                        "git restore a.txt", "git switch -f main", "git rm -qf a.txt"):
            self.write("a.txt", command)
            advice = self.discard(command)
            self.assertEqual(self.bring_back(advice, "a.txt"), command)
            self.sh("git reset -q --hard")

    def test_untracked_files_are_saved_and_ignored_ones_are_not(self):
        self.write("new/é \"x\".txt", "draft")
        self.write("build.log", "noise")
        advice = self.discard("git clean -fd")
        self.assertEqual(self.bring_back(advice, "new/é \"x\".txt"), "draft")
        self.assertNotIn("build.log", self.sh(f"git ls-tree -r {self.refs()[0]}"))

    def test_the_index_the_stashes_and_the_files_stay_as_they_are(self):
        self.sh("echo 1 > a.txt; git stash -q; echo staged > a.txt; git add .; echo last > a.txt")
        state = "cksum .git/index a.txt; git stash list; git reflog"
        before = self.sh(state)
        self.before("git reset --hard")
        self.assertEqual(self.sh(state), before)
        [ref] = self.refs()
        self.assertEqual(self.sh(f"git show {ref}:a.txt {ref}^2:a.txt"), "last\nstaged\n")

    def test_nothing_is_saved_twice_or_for_nothing(self):
        self.assertEqual(self.before("git reset --hard"), {})
        self.write("a.txt", "new")
        self.assertEqual(ruling(self.before("git reset --hard && git push -f")), "deny")
        self.babelci("guard", "check", "-c", "git reset --hard")
        self.assertEqual(self.refs(), [])
        self.assertEqual(self.before("git reset --hard"), self.before("git restore ."))
        self.assertEqual(len(self.refs()), 1)

    def test_a_dropped_stash_is_kept(self):
        self.sh("echo stashed > a.txt; git stash -q")
        self.assertIn("git stash apply", self.discard("git stash clear"))
        self.sh(f"git stash apply {self.refs()[0]}")
        self.assertEqual((self.folder / "a.txt").read_text(), "stashed\n")

    def test_work_in_a_conflict_in_another_worktree_and_before_any_commit_is_saved(self):
        self.sh("git worktree add -qb side ../side; cd ../side\n"
                "echo side > a.txt; git commit -qam s\n"
                "cd ../project; echo main > a.txt; git commit -qam m; git merge side || true\n"
                "echo settled > a.txt; echo aside > ../side/b.txt")
        self.assertEqual(self.bring_back(self.discard("git merge --abort"), "a.txt"), "settled\n")
        advice = self.discard("git worktree remove --force ../side")
        self.assertEqual(self.bring_back(advice, "b.txt"), "aside\n")
        self.sh("git init -q ../fresh; echo first > ../fresh/c.txt")
        self.discard("git -C ../fresh clean -f")
        self.assertIn("+first", self.sh("git -C ../fresh log --all -p"))

    def test_saves_go_after_fourteen_days(self):
        ages = [f"refs/babelci/saved/{int(time.time()) - days * 86400}-a" for days in (15, 13)]
        self.sh("; ".join(f"git update-ref {ref} HEAD" for ref in ages))
        self.write("a.txt", "new")
        self.before("git reset --hard")
        self.assertEqual([ref in self.refs() for ref in ages], [False, True])

    def test_what_cannot_be_saved_waits_for_the_user(self):
        self.write("a.txt", "new")
        with open(self.folder / "data.bin", "wb") as file:
            file.truncate(101 << 20)
        self.assertEqual(ruling(self.before("git clean -f")), "ask")
        self.assertIn("could not be saved", self.before("git clean -f", "gemini")["reason"])
        self.babelci("guard", "run", "--", "git", "clean", "-f", exit=125)
        self.assertIn("is saved", self.discard("git reset --hard"))

    def test_line_endings_that_git_would_refuse_are_saved(self):
        self.sh("git config core.autocrlf input; git config core.safecrlf true\n"
                "printf 'new\\r\\n' > a.txt")
        self.assertEqual(self.bring_back(self.discard("git reset --hard"), "a.txt"), "new\n")

    def test_removing_a_nested_repository_waits_for_the_user(self):
        self.sh("git init -q libs/own; git init -q clone.log; mkdir out; touch out/a")
        for command in ("git clean -ffd", "git clean -fd && git -C libs clean --force -df .",
                        "git clean -ffdX", "git clean -ffdx -e libs", "git clean -ffx clone.log"):
            self.assertEqual(ruling(self.before(command)), "ask", command)
        for command in ("git clean -fdx", "git clean -ffd out", "git clean -ffx",
                        "git clean -ffd -e libs", "git clean -ffdX libs"):
            self.assertIsNone(ruling(self.before(command)), command)

    def test_ignored_files_that_go_for_good_are_named(self):
        for command, lost in [("git clean -fx", "a.log, b.log"), ("git clean -fX b.log", "b.log"),
                              ("git clean -fdX", "a.log, b.log, old.log/"),
                              ("git clean -fdx -e a.log", "b.log, old.log/")]:
            self.sh("mkdir -p old.log; touch a.log b.log old.log/c")
            self.assertIn(f"cannot be brought back: {lost}.", self.discard(command))
        self.assertEqual(self.refs(), [])
        self.assertEqual(self.before("git clean -fd"), {})
        self.write("draft.txt", "draft")
        advice = self.discard("git clean -fdx")
        self.assertIn("cannot be brought back: a.log.", advice)
        self.assertEqual(self.bring_back(advice, "draft.txt"), "draft")

    def test_guard_run_saves_too(self):
        self.write("a.txt", "new")
        advice = self.babelci("guard", "run", "--", "git", "reset", "--hard").stderr
        self.assertEqual(self.bring_back(advice, "a.txt"), "new")


if __name__ == "__main__":
    unittest.main()
