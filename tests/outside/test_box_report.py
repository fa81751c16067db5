"""The report page in real browsers. box/page.mjs does the clicking."""

import shutil
import unittest

from harness import ROOT, ProjectTest
from otlp import box_map, export, span

MARKUP = "</script><img src=x onerror=\"console.log('ran')\"><!--"
PROMPT = [{"role": "system", "content": "Be brief. " * 100},
          {"role": "user", "content": "Read this: " + "word " * 90_000 + "\nWhat is last?"}]


def chart(item):
    drawn = box_map(
        {"id": "agent", "span": "agent*", "owner": "planners", "files": ["src/agent.js"],
         "personal": ["/in/name"]},
        {"id": "fetch", "owner": "crawlers", "files": ["src/fetch.js"],
         "contract": {"in": {"type": "string"}, "out": {"items": item}}},
        {"id": "model"})
    drawn["boxes"].append({"id": "idle", "description": MARKUP})
    return drawn


class Report(ProjectTest):
    def write_five_runs(self):
        fetches = [span(n, 1, "fetch", 4, given=f"page {n}", gave=[n]) for n in range(2, 501)]
        fetches[298] = {**span(300, 1, "fetch", 4, gave=[1, -12345678901234567891]),
                        "endTimeUnixNano": fetches[-1]["endTimeUnixNano"]}
        model = span(3, 1, "model", 5, given=PROMPT)
        model["attributes"] += [{"key": "output.value", "value": {"stringValue": "__REDACTED__"}}]
        self.write("t.json", export(
            span(1, 0, f"agent {MARKUP}", 1, f"{MARKUP} Winona", given={"name": "Winona"}),
            span(1, 0, "click", 2, "Traceback:\n  in click\nKeyError"), span(2, 1, "agent", 2),
            span(1, 0, "agent asks", 3), span(2, 1, "fetch", 3, given=7),
            span(1, 0, "agent", 4), *fetches,
            span(1, 0, "agent good", 5), span(2, 1, "fetch", 5, given="page", gave=[1]), model))
        self.write(".babel/boxes.json", chart({"minimum": 0}))
        self.babelci("box", "keep", "t.json", "--tier", "dev")
        self.write(".babel/boxes.json", chart({"maximum": 7}))
        self.babelci("box", "report", "--out", "report.html")

    def write_many_runs(self):
        """The worst box's failures are all older than the runs that the page has room for."""
        spans = []
        for run in range(1, 1001):
            spans += [span(1, 0, "agent", run),
                      span(2, 1, "fetch", run, "no" if run <= 300 else None),
                      span(3, 1, "model", run, "no" if 300 < run <= 450 else None)]
        self.babelci("box", "report", self.write("many.json", export(*spans)), "--out", "many.html")

    def use_in(self, kind, *programs):
        browser = next(filter(None, map(shutil.which, programs)), None)
        self.assertIsNotNone(browser, f"install {programs[0]}, and put it on PATH")
        self.write_five_runs()
        self.write_many_runs()
        self.run_program("node", ROOT / "tests/outside/box/page.mjs", kind, browser, timeout=400)

    def test_in_chromium(self):
        self.use_in("chrome", "chromium", "chromium-browser")

    def test_in_firefox(self):
        self.use_in("firefox", "firefox-esr", "firefox")


if __name__ == "__main__":
    unittest.main()
