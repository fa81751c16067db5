"""Contracts against the JSON Schema Test Suite.

Debian's package has the cases of draft 7. To run those of 2020-12 too, set JSON_SCHEMA_TEST_SUITE
to a clone of json-schema-org/JSON-Schema-Test-Suite.
"""

import json
import os
import re
import unittest
from collections import Counter
from pathlib import Path

from harness import ProjectTest
from otlp import box_map, export, span

SUITE = Path(os.environ.get("JSON_SCHEMA_TEST_SUITE", "/usr/share/json-schema-test-suite"))
DIALECTS = {"draft7": "http://json-schema.org/draft-07/schema#",
            "draft2020-12": "https://json-schema.org/draft/2020-12/schema"}
# What babelci refuses on purpose, where a validator would fetch it or ignore it.
REFUSALS = re.compile("remote|would be ignored|are known|would not be checked")


class Suite(ProjectTest):
    def judge(self, group, dialect, tally):
        schema = group["schema"]
        if isinstance(schema, dict):
            schema = {"$schema": dialect, **schema}
        self.write("map.json", box_map({"id": "a", "contract": {"out": schema}}))
        self.write("t.json", export(*(span(1, 0, "a", trace, gave=case["data"])
                                      for trace, case in enumerate(group["tests"], 1))))
        done = self.babelci("box", "blame", "t.json", "--map", "map.json", "--json", exit=None)
        if done.returncode == 2:
            self.assertRegex(done.stderr, REFUSALS)
            tally["refused"] += len(group["tests"])
            return
        runs = json.loads(done.stdout)["runs"]
        self.assertEqual([(run["outcome"] == "held", run["unchecked"]) for run in runs],
                         [(case["valid"], 0) for case in group["tests"]])
        tally["right"] += len(runs)

    def test_each_case_is_judged_right_or_refused(self):
        folders = [SUITE / "tests" / name for name in DIALECTS if (SUITE / "tests" / name).is_dir()]
        self.assertTrue(folders, "install json-schema-test-suite")
        for folder in folders:
            tally = Counter()
            # That file wants formats to go unchecked, and babelci checks them.
            for path in sorted(set(folder.glob("*.json")) - {folder / "format.json"}):
                for group in json.loads(path.read_text()):
                    with self.subTest(file=path.name, group=group["description"]):
                        self.judge(group, DIALECTS[folder.name], tally)
            print(folder.name, dict(tally))
            self.assertGreater(tally["right"], 5 * tally["refused"])


if __name__ == "__main__":
    unittest.main()
