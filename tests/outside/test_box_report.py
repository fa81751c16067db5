"""The report page in a real browser. box/page.mjs does the clicking."""

import shutil
import unittest

from harness import ROOT, ProjectTest
from otlp import box_map, export, span

MARKUP = "</script><img src=x onerror=\"console.log('ran')\"><!--"


class Report(ProjectTest):
    def test_in_chromium(self):
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        self.assertIsNotNone(chromium, "install Chromium, and put it on PATH")
        chart = box_map({"id": "agent", "span": "agent*", "personal": ["/in/name"]},
                        {"id": "fetch", "contract": {"out": {"items": {"minimum": 0}}}})
        chart["boxes"].append({"id": "idle", "description": MARKUP})
        self.write(".babel/boxes.json", chart)
        fetches = [span(n, 1, "fetch", 3, given=f"page {n}", gave=[n]) for n in range(2, 501)]
        fetches[298] = {**span(300, 1, "fetch", 3, gave=[1, -12345678901234567891]),
                        "endTimeUnixNano": fetches[-1]["endTimeUnixNano"]}
        self.write("t.json", export(
            span(1, 0, f"agent {MARKUP}", 1, f"{MARKUP} Winona", given={"name": "Winona"}),
            span(1, 0, "click", 2, ""), span(2, 1, "agent", 2),
            span(1, 0, "agent", 3), *fetches,
            span(1, 0, "agent", 4)))
        self.babelci("box", "keep", "t.json", "--tier", "dev")
        self.babelci("box", "report", "--out", "report.html")
        self.run_program("node", ROOT / "tests/outside/box/page.mjs", chromium, "report.html")


if __name__ == "__main__":
    unittest.main()
