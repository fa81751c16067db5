"""Every command's SARIF, validated by Debian's jsonschema against the 2.1.0 schema from npm."""

import json
import unittest

from harness import ROOT, ProjectTest

SCHEMA = (ROOT / "tests/outside/node_modules/@microsoft/jest-sarif"
          / "lib/schemas/sarif-2.1.0-rtm.5.json")
EXAMPLES = ROOT / "examples"


class Sarif(ProjectTest):
    def validate(self, name, exit=0):
        self.run_program("/usr/bin/python3", "-m", "jsonschema", "-i", name, SCHEMA, exit=exit)

    def results(self, *words, exit):
        self.write("log.sarif", self.babelci(*words, "--format", "sarif", exit=exit).stdout)
        self.validate("log.sarif")
        return self.read_json("log.sarif")["runs"][0]["results"]

    def test_the_validator_refuses_a_wrong_log(self):
        self.write("wrong.sarif", {"version": "2.1.0", "runs": [{"results": []}]})
        self.validate("wrong.sarif", exit=1)

    def test_verify_and_diff(self):
        self.assertEqual(self.results("verify", EXAMPLES / "clean.json", exit=0), [])
        self.write("a b%.json", (EXAMPLES / "constraint-softened.json").read_text())
        found = self.results("verify", "a b%.json", "absent", "--expect", EXAMPLES / "expect.json",
                             exit=2)
        self.assertEqual([result["ruleId"] for result in found],
                         ["RETAINED_CONSTRAINT_MODIFIED", "COULD_NOT_CHECK"])
        place = found[0]["locations"][0]["physicalLocation"]
        self.assertEqual(place["artifactLocation"]["uri"], "a%20b%25.json")
        lines = (self.folder / "a b%.json").read_text().split("\n")
        self.assertIn("Try to keep", lines[place["region"]["startLine"] - 1])
        found = self.results("diff", EXAMPLES / "clean.json", EXAMPLES / "common-mode.json", exit=1)
        self.assertEqual([result["level"] for result in found], ["error", "warning", "warning"])

    def test_check(self):
        self.run_program("sh", "-ec", "git init -q; babelci init; babelci add must Keep. --id C1\n"
                         "babelci pin; git add -A; git commit -qm one; "
                         "babelci retire C1 --reason r")
        self.assertEqual({result["ruleId"] for result in self.results("check", exit=0)},
                         {"must-constraint-retired", "pin-retired"})

    def test_the_actions_joined_log(self):
        self.run_program(ROOT / "action/entrypoint.sh", exit=1, env={
            **self.env, "INPUT_SARIF": "log.sarif", "INPUT_EXPECT": str(EXAMPLES / "expect.json"),
            "INPUT_HANDOFF": str(EXAMPLES / "corrupted-handoff.json"),
            "INPUT_AGAINST": str(EXAMPLES / "clean-handoff.json")})
        self.validate("log.sarif")
        log = json.loads((self.folder / "log.sarif").read_text())
        self.assertEqual(len(log["runs"][0]["results"]), 2)


if __name__ == "__main__":
    unittest.main()
