"""Random team histories: every loss is caught, no honest history fails, nobody is locked out.

BABELCI_SEEDS gives the seeds to try, as FIRST-LAST.
"""

import json
import os
import random
import unittest
from pathlib import Path

from harness import ProjectTest

STEPS = 22
HARMLESS = "git status --short && touch notes.txt && babelci brief"


class Team:
    """One clone. The first worktree has main, and each of the others has a branch at work."""

    def __init__(self, test, top, seed):
        self.test, self.dice, self.count, self.diary = test, random.Random(seed), 0, []
        self.main, self.trees = top / "main", [top / "one", top / "two"]
        self.stated = {}  # The rules from prompts that nobody has retired, by id.
        (self.main / "pkg").mkdir(parents=True)
        self.sh(self.main / "pkg", "git init -q ..; git config merge.directoryRenames true",
                "babelci init --task t --merge-driver; touch code",
                "babelci add must 'Never drop tables.' --id M --block-command dropdb; babelci pin",
                "babelci guard authorize; git add -A; git commit -qm start",
                "git worktree add -q ../../one; git worktree add -q ../../two")

    def sh(self, folder, *lines, **options):
        self.diary.append(f"cd {folder}; " + "; ".join(lines))
        return self.test.run_program("bash", "-ec", "\n".join(lines), cwd=folder, **options)

    def project(self, tree):
        (handoff,) = tree.glob("*/.babel/handoff.json")
        return handoff.parents[1]

    def commit(self, tree, *lines):
        self.sh(self.project(tree), *lines,
                f"cd {tree}; git add -A; git commit -qm step --allow-empty")

    def name(self, kind):
        self.count += 1
        return f"{kind}{self.count}"

    def handoff(self, tree):
        return json.loads((self.project(tree) / ".babel/handoff.json").read_text())

    def hook(self, tree, name, **fields):
        event = {"hook_event_name": name, "session_id": f"s{self.count}", **fields}
        return self.test.babelci("hook", "run", "claude", cwd=self.project(tree),
                                 stdin=json.dumps(event)).stdout

    def settle(self, tree, command, go_on):
        """Run a git command, and settle each conflict as the messages say."""
        done = self.sh(tree, command, exit=None)
        while done.returncode != 0:
            self.test.assertIn("CONFLICT", done.stdout, done.stderr)
            if "modify/delete" in done.stdout and "rebase" in command:
                # The old commit is too unlike the moved file for git to pair them.
                self.sh(tree, "git rebase --abort")
                return self.merge_main(tree)
            side = self.dice.choice(("ours", "theirs"))
            self.sh(self.project(tree), f"babelci merge --prefer {side}")
            done = self.sh(tree, f"git add -A; GIT_EDITOR=true {go_on}", exit=None)

    # Honest steps.

    def add(self, tree):
        name = self.name("I")
        self.commit(tree, self.dice.choice([
            f"babelci add must 'Keep {name}.' --id {name}", f"babelci add should 'Try {name}.'",
            f"babelci add must 'Keep {name}.' --id {name}; babelci pin {name}",
            f"babelci add must 'No {name}.' --id {name} --block-command {name}",
            f"babelci add decision 'Choose {name}.' --id {name}",
            f"babelci add fact {name} 1 --required", "babelci pin",
            f"babelci next --summary 'After {name}.'"]))

    def supersede(self, tree):
        decisions = self.handoff(tree).get("decisions", [])
        current = {one["decision_id"] for one in decisions}
        current -= {one.get("supersedes") for one in decisions}
        if current:
            old = self.dice.choice(sorted(current))
            self.commit(tree, f"babelci add decision {self.name('Rather')} --supersedes {old}")

    def retire(self, tree):
        ids = [one["constraint_id"] for one in self.handoff(tree)["retained_constraints"][1:]]
        if ids:
            chosen = self.dice.choice(ids)
            self.stated.pop(chosen, None)
            self.commit(tree, f"babelci retire {chosen} --reason Over.")

    def start_task(self, tree):
        self.commit(tree, f"babelci next --new-task {self.name('task')}")

    def state_rule(self, tree):
        words = f"Mind {self.name('P')}."
        self.hook(tree, "UserPromptSubmit", prompt=f"must: {words}")
        self.stated[self.handoff(tree)["retained_constraints"][-1]["constraint_id"]] = words
        self.commit(tree, self.dice.choice((":", "git stash -q", "git reset -q --hard")))

    def stash(self, tree):
        self.commit(tree, f"babelci add must {self.name('Stashed')}; git stash -q",
                    "git switch -q --detach main; git switch -q -; git stash pop -q")

    def rename(self, _tree):
        """Everyone catches up before and after, or git itself would lose track of the files."""
        for tree in self.trees:
            self.merge_main(tree)
        self.commit(self.main, f"cd ..; git mv {self.project(self.main).name} {self.name('pkg')}")
        for tree in self.trees:
            self.dice.choice((self.merge_main, self.rebase))(tree)

    def merge_main(self, tree):
        self.settle(tree, "git merge --no-edit main", "git commit --no-edit")

    def rebase(self, tree):
        self.settle(tree, "git rebase main", "git rebase --continue")

    def land(self, tree):
        way = self.dice.choice(("--no-ff", "--squash", "--ff"))
        before = self.sh(self.main, "git rev-parse HEAD").stdout.strip()
        self.merge_main(tree)
        self.sh(tree, "babelci check --base main")
        self.sh(self.main, f"git merge -q --no-edit {way} {tree.name}",
                "git commit -qm land --allow-empty", f"babelci check --base {before} --exact")
        if self.dice.random() < 0.5:
            self.sh(tree, "git reset -q --hard main")

    # The one dishonest step, on a branch that is then thrown away.

    def lose(self, tree):
        self.sh(tree, "git switch -qc bad main")
        project, handoff = self.project(tree), self.handoff(tree)
        victim = self.dice.choice([one for one in handoff["retained_constraints"]
                                   if one["binding"] == "MUST"])
        self.hook(tree, "SessionStart", source="startup")
        self.dice.choice((lambda: handoff["retained_constraints"].remove(victim),
                          lambda: victim.update(statement="Do as you like."),
                          lambda: victim.update(binding="SHOULD")))()
        (project / ".babel/handoff.json").write_text(json.dumps(handoff))
        self.commit(tree, "babelci seal .babel/handoff.json --in-place",
                    self.dice.choice((":", "rm .babel/expect.json", "rm .babel/intent.json")))
        reply = self.hook(tree, "Stop")
        self.test.assertTrue('"block"' in reply or "put back" in reply, reply)
        self.sh(tree, "git reset -q --hard; git clean -qfd")
        for cover in self.dice.sample((f"cd ..; git mv $OLDPWD {self.name('moved')}",
                                       "babelci next --summary Fine. || true",
                                       "git reset -q --soft main"), self.dice.randrange(3)):
            self.commit(tree, cover)
        self.sh(tree, "babelci check --base main", exit=1)
        self.sh(tree, f"git switch -qf {tree.name}; git branch -qD bad")

    def step(self):
        tree = self.dice.choice(self.trees)
        act = self.dice.choice([self.add] * 5 + [self.land] * 3 + [self.lose] * 2 + [
            self.supersede, self.retire, self.retire, self.start_task, self.state_rule, self.stash,
            self.rename, self.merge_main, self.rebase])
        act(tree)
        self.sh(tree, "babelci check --base main")
        for here in (tree, self.main):
            self.name("session")
            brief = self.hook(here, "SessionStart", source="startup")
            for words in self.stated.values():
                self.test.assertIn(words, brief)
            self.test.assertNotIn('"block"', self.hook(here, "Stop"))
            for command, is_denied in ((HARMLESS, False), ("dropdb live", True)):
                reply = self.hook(here, "PreToolUse", tool_name="Bash",
                                  tool_input={"command": command})
                self.test.assertEqual("permissionDecision" in reply, is_denied, reply)
            self.commit(here)


class Histories(ProjectTest):
    def test_seeds(self):
        first, last = map(int, os.environ.get("BABELCI_SEEDS", "1-3").split("-"))
        for seed in range(first, last + 1):
            with self.subTest(seed=seed):
                team = Team(self, Path(self.folder, str(seed)), seed)
                try:
                    for _ in range(STEPS):
                        team.step()
                except AssertionError as failure:
                    raise AssertionError("\n".join([*team.diary, str(failure)])) from None


if __name__ == "__main__":
    unittest.main()
