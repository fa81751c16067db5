"""A scratch project in which programs run on the real OpenTelemetry SDKs."""

import json
import re
import shutil
from typing import Any

from harness import ROOT, ProjectTest

OUTSIDE = ROOT / "tests/outside"
PYTHON = ROOT / ".cache/python/bin/python"


class SdkTest(ProjectTest):
    """The spans are exported by the very snippets that docs/traces.md shows."""

    def setUp(self) -> None:
        super().setUp()
        manual = (ROOT / "docs/traces.md").read_text()
        for name, code in re.findall(r"<!-- file: (\S+) -->\n```\w+\n(.*?)```", manual, re.S):
            self.write(name, code)
        shutil.copytree(OUTSIDE / "box", self.folder, dirs_exist_ok=True)
        (self.folder / "node_modules").symlink_to(OUTSIDE / "node_modules")

    def node(self, *words: Any) -> str:
        return self.run_program("node", "--import", "./tracing.mjs", *words).stdout

    def python(self, *words: Any) -> str:
        self.assertTrue(PYTHON.exists(), "run .ci/conda-packages python")
        return self.run_program(PYTHON, *words).stdout

    def blamed_runs(self, *words: Any) -> list[dict[str, Any]]:
        done = self.babelci("box", "blame", *words, "--json", exit=None)
        self.assertLess(done.returncode, 2, done.stderr)
        return list(json.loads(done.stdout)["runs"])
