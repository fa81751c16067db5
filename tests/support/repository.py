"""A git repository with a handoff, for the tests of the gate."""

import json

from harness import ProjectTest

HANDOFF = ".babel/handoff.json"
EXPECT = ".babel/expect.json"


class RepositoryTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.sh("git init -q; babelci init --task t --merge-driver",
                "babelci add must 'Keep it.' --id C1; babelci add decision 'Go left.' --id D1",
                "babelci add fact rows 12 --required; babelci add question 'Who?' --id U1")
        self.first = self.commit()

    def sh(self, *scripts, **options):
        return self.run_program("bash", "-ec", "\n".join(scripts), **options)

    def commit(self, *scripts):
        return self.sh(*scripts, "git add -A; git commit -q --allow-empty -m step",
                       "git rev-parse HEAD").stdout.split()[-1]

    def branch(self, script=":"):
        self.commit(script)
        self.sh("git switch -qc work")

    def edit(self, name, change):
        document = self.read_json(name)
        change(document)
        self.write(name, document)
        if name == HANDOFF:
            self.babelci("seal", name, "--in-place")

    def lose(self, item="C1"):
        self.edit(HANDOFF, lambda h: h.update(retained_constraints=[
            c for c in h["retained_constraints"] if c["constraint_id"] != item]))

    def reword(self, words):
        self.edit(HANDOFF, lambda h: h["retained_constraints"][0].update(statement=words))

    def check(self, verdict, *rules):
        """Check the verdict, and that exactly these rules stand out. Give each one's commit."""
        code = {"PASS": 0, "FAIL": 1, "REVIEW": 3}[verdict]
        result = json.loads(self.babelci("check", "--strict", "--json", exit=code).stdout)
        notes = {"loss-restored", "earlier-loss-repaired",
                 "checkpoints-skipped", "handoff-damaged"}
        found = [c for c in result["changes"] if c["verdict"] != "SAFE" or c["rule"] in notes]
        self.assertEqual((result["verdict"], sorted(c["rule"] for c in found)),
                         (verdict, sorted(rules)))
        return {change["rule"]: change["commit"] for change in found}

    def blamed(self):
        done = self.babelci("log", "--json", exit=None)
        blamed = {entry["subject"]: entry["commit"] for entry in json.loads(done.stdout)["blamed"]}
        self.assertEqual(done.returncode, 1 if blamed else 0)
        return blamed
