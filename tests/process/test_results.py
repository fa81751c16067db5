"""What --json prints, held against the schemas of schema/results."""

import json
import re
import shutil
import sys
import unittest
from functools import cache
from typing import Any

import jsonschema

from harness import ROOT, ProjectTest
from otlp import box_map, export, span
from tour import Tour

# The commands whose result is not named after them, and what they print instead when they refuse.
SHARED = {"hook uninstall": "hook-install", "seal": "handoff", "carry": "handoff",
          "envelope new": "envelope",
          **dict.fromkeys("init add resolve drop restore next pin retire merge".split(), "edit")}
REFUSALS = {"carry": "verify", "envelope new": "envelope-check"}


def closed(schema: Any) -> Any:
    """A schema lets a later release add keys. This one does not, so that none goes undescribed."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    shut = {"additionalProperties": False} if "properties" in schema else {}
    return {**shut, **{key: closed(value) for key, value in schema.items()}}


class ResultTest(ProjectTest):
    @cache
    def validator(self, name: str) -> jsonschema.Draft7Validator:
        schema = json.loads(self.babelci("schema", name).stdout)
        jsonschema.Draft7Validator.check_schema(schema)
        return jsonschema.Draft7Validator(closed(schema))

    def hold(self, name: str, result: Any) -> Any:
        error = jsonschema.exceptions.best_match(self.validator(name).iter_errors(result))
        if error is not None:
            self.fail(f"{name}.schema.json, at {error.json_path}: {error.message[:500]}")
        return result


class EveryCommand(ResultTest, Tour):
    def setUp(self) -> None:
        super().setUp()
        sections = self.babelci("manual", "--markdown").stdout.split("\n### ")[1:]
        self.with_json = {part.partition("\n")[0] for part in sections if "- `--json`" in part}
        self.used = {"error"}

    def visit(self, words: list[str], **options: Any) -> str:
        command = " ".join(words[:2]) if " ".join(words[:2]) in self.with_json else words[0]
        if command not in self.with_json:
            return self.babelci(*words, **options).stdout
        done = self.babelci(*words, "--json", **options)
        name = SHARED.get(command) or SHARED.get(words[0]) or command.replace(" ", "-")
        name = REFUSALS.get(command, name) if done.returncode == 1 else name
        if done.returncode == 2 and done.stdout.startswith('{"schema":"babel-error/'):
            name = "error"
        self.used.add(name)
        for line in done.stdout.splitlines() if "--lines" in words else [done.stdout]:
            self.hold(name, json.loads(line))
        return done.stdout

    def test_when_all_is_well(self) -> None:
        self.take_the_tour()
        schemas = {path.name.split(".")[0] for path in (ROOT / "schema/results").iterdir()}
        self.assertEqual(schemas - self.used, set())

    def test_handoffs_that_fail(self) -> None:
        shutil.copytree(ROOT / "examples", self.folder, dirs_exist_ok=True)
        cases = sorted(path.name for path in self.folder.glob("*.json") if len(path.suffixes) == 1)
        self.write("lines", json.dumps(self.read_json("summary-drift.json")) + "\n{\n")
        self.use(f"verify {' '.join(cases)} absent --expect expect.json", "verify --lines lines",
                 exit=2)
        self.use("explain constraint-softened.json --expect expect.json",
                 "diff clean-handoff.json corrupted-handoff.json",
                 "carry summary-drift.json --checkpoint c", exit=1)
        self.use("lab --list", "lab clean", "lab rule-lost", "rules --check", "codes --audit",
                 "audit sessions", "brief --session sessions/rule-lost.jsonl")

    def test_a_project_that_fails(self) -> None:
        self.run_program("git", "init", "-q")
        self.use("init", "add must 'Never push.' --id M --block-command 'git push'", "add fact n 1",
                 "pin", "pin n --run 'echo 2'", "guard authorize")
        self.commit()
        self.use("attest", "drop M", "guard check -c 'git push'", exit=1)
        self.use("guard plan -", stdin='["ls", "git push"]', exit=1)
        self.write(".babel/handoff.json", {**self.read_json(".babel/handoff.json"),
                                           "retained_constraints": []})
        self.use("check", "status", "brief", "log", "hook doctor", exit=None)
        self.write(".babel/handoff.json", "{")
        self.write(".babel/intent.json", "{")
        self.use("check", "status", "guard status", exit=None)

    def test_envelopes_that_fail(self) -> None:
        hardened = (ROOT / "examples/envelope/chain.jsonl").read_text()
        self.use("envelope audit - --trust writer", "envelope check -", exit=1,
                 stdin=hardened + hardened.splitlines()[0] + "\n{}\n")
        self.use("envelope new --sender a --recipient b --payload c --unknown d=0.9", exit=1)

    def test_boxes_that_fail(self) -> None:
        contract = {"in": {"type": "integer"}, "out": {"type": "integer"}}
        self.write(".babel/boxes.json", box_map({"id": "a", "files": ["*"], "contract": contract},
                                                {"id": "b", "files": ["*"]}))
        self.write("trace.json", export(span(1, 0, "b", given=1, gave=2),
                                        span(2, 1, "a", given=1, gave="two"),
                                        span(1, 0, "b", trace=2, given=1, gave=2)))
        self.run_program("git", "init", "-q")
        self.commit()
        self.write("changed", "")
        self.use("box blame trace.json --failed", "box shape --only a", exit=None)


class Clients(ProjectTest):
    def test_their_types_are_those_of_the_schemas(self) -> None:
        self.run_program(sys.executable, ROOT / "src/clients/write_types.py", "--check")


class Errors(ResultTest):
    def error(self, *words: Any, **options: Any) -> Any:
        done = self.babelci(*words, exit=2, **options)
        error = self.hold("error", json.loads(done.stdout.splitlines()[-1]))
        self.assertIn(error["error"], done.stderr)
        return error

    def test_it_has_the_place_and_the_cure_and_changes_nothing_else(self) -> None:
        self.write("twice.json", '{\n  "a": 1,\n  "a": 2\n}')
        plain = self.babelci("verify", "twice.json", exit=2)
        self.assertEqual(plain.stdout, "")
        for asking in (["--json"], ["--format", "json"], ["--format=json"]):
            error = self.error("verify", *asking, "twice.json")
            self.assertEqual((error["file"], error["line"], error["column"], error["message"]),
                             ("twice.json", 3, 3, 'duplicate key "a"'))
            self.assertEqual(self.babelci("verify", *asking, "twice.json", exit=2).stderr,
                             f"babelci: {error['error']}\n  {error['hint']}\n")

    def test_every_command_gives_one_for_a_wrong_option(self) -> None:
        for command in re.findall(r"^### (.+)$", self.babelci("manual", "--markdown").stdout, re.M):
            if command != "hook run":
                self.assertIn("no option", self.error(*command.split(), "--json", "--no")["error"])

    def test_other_ways_to_exit_2(self) -> None:
        self.assertIn("verify", self.error("verfy", "--json")["hint"])
        self.assertEqual(self.error("audit", "absent.jsonl", "--json")["line"], None)
        self.assertEqual(self.error("seal", "-", "--json", stdin='{"objects": 1}')["file"],
                         "standard input")
        self.assertIn("\ufffd", self.error("seal", "\udcff", "--json", errors="replace")["message"])
        self.hold("error", json.loads(self.babelci("guard", "--json", exit=2).stdout))

    def test_output_stays_one_document_or_one_a_line(self) -> None:
        clean = ROOT / "examples/clean.json"
        both = json.loads(self.babelci("verify", clean, "absent", "--json", exit=2).stdout)
        self.assertEqual([result["verdict"] for result in both], ["PASS", "ERROR"])
        self.write("lines", json.dumps(json.loads(clean.read_text())) + "\n")
        broken_off = self.error("verify", "--lines", "lines", "absent", "--json")
        self.assertIn("absent", broken_off["error"])
        self.assertEqual(self.babelci("verify", "--", "--json", exit=2).stdout, "")


if __name__ == "__main__":
    unittest.main()
