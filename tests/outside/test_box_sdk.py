"""The generated wrappers on the real OpenTelemetry SDK, across two processes."""

import json
import shutil
import unittest

from harness import ROOT, ProjectTest
from otlp import box_map

COUNT = {"type": "integer", "minimum": 0}


class RealSdk(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write(".babel/boxes.json", box_map(
            {"id": "order", "personal": ["/in/email"],
             "contract": {"in": {"properties": {"email": {"type": "string"}}}}},
            {"id": "notify", "outside": True},
            {"id": "stock", "span": "stock.*",
             "contract": {"out": {"properties": {"left": COUNT}}}},
            {"id": "shelf", "contract": {"in": {"type": "string"}, "out": COUNT}}))
        self.babelci("box", "gen", "js", "--out", "boxes.mjs")
        shutil.copy(ROOT / "tests/outside/box/service.mjs", self.folder)
        (self.folder / "node_modules").symlink_to(ROOT / "tests/outside/node_modules")

    def order(self, sku):
        return self.run_program("node", "service.mjs", env={**self.env, "SKU": sku}).stdout

    def test_the_deepest_box_of_the_second_process_is_blamed(self):
        self.assertEqual(self.order("kettle"), '"ordered"\n')
        self.assertEqual(self.order("toaster"), "cannot order a toaster\n")
        done = self.babelci("box", "blame", "shop.jsonl", "warehouse.jsonl", "--json", exit=1)
        good, bad = json.loads(done.stdout)["runs"]
        self.assertEqual((good["outcome"], good["crossings"], good["unchecked"], good["notes"]),
                         ("held", 5, 0, []))
        self.assertEqual((bad["outcome"], bad["box"]), ("box", "shelf"))
        self.assertEqual([(each["box"], each["recovered"]) for each in bad["breaks"]],
                         [("order", False), ("notify", True), ("stock", False), ("shelf", False)])
        self.assertNotIn("reader@", (self.folder / "shop.jsonl").read_text())

    def test_a_map_drafted_from_a_good_run_catches_the_bad_one(self):
        self.order("kettle")
        self.babelci("box", "init", "shop.jsonl", "warehouse.jsonl", "--force")
        self.order("teapot")
        done = self.babelci("box", "blame", "shop.jsonl", "warehouse.jsonl", "--json", exit=1)
        self.assertEqual([run["box"] for run in json.loads(done.stdout)["runs"]], [None, "shelf"])


if __name__ == "__main__":
    unittest.main()
