"""A map drafted from one good run of a real framework, then tried on its other runs."""

import unittest

from real_sdks import SdkTest

BLAMES = {"retry": [None], "throws": ["getPrice"], "bad-output": ["getPrice"]}


class Frameworks(SdkTest):
    def try_plots(self, run, blames, *traces):
        run("good")
        self.babelci("box", "init", traces[-1])
        for plot, wanted in blames.items():
            for trace in traces:
                (self.folder / trace).unlink()
            run(plot)
            runs, *others = (self.blamed_runs(trace) for trace in traces)
            with self.subTest(plot=plot):
                self.assertEqual([(run["outcome"], run["box"]) for run in runs],
                                 [("box" if box else "held", box) for box in wanted])
                self.assertTrue(all(run["checked"] and not run["notes"] for run in runs))
                self.assertEqual(others, [runs] * len(others))
        return {box["id"]: box for box in self.read_json(".babel/boxes.json")["boxes"]}

    def try_vercel(self, version):
        boxes = self.try_plots(lambda plot: self.node("vercel.mjs", version, plot),
                               {**BLAMES, "other": [None]}, "trace.jsonl")
        own_schema = boxes["sendEmail"]["contract"]["in"]
        self.assertEqual(own_schema["properties"]["to"]["format"], "email")
        self.assertEqual(boxes["quoter"]["kind"], "agent")
        self.assertEqual(sum(box.get("outside", False) for box in boxes.values()), 1)

    def test_vercel_ai_sdk_6(self):
        self.try_vercel(6)

    def test_vercel_ai_sdk_7(self):
        self.try_vercel(7)

    def test_langgraph(self):
        self.try_plots(lambda plot: self.node("langgraph.mjs", plot),
                       {**BLAMES, "approval": [None, None]}, "trace.jsonl")

    def test_python_as_json_and_as_protobuf(self):
        boxes = self.try_plots(lambda plot: self.python("agent.py", plot), BLAMES,
                               "trace.json", "trace.pb")
        self.assertEqual(set(boxes), {"quoter", "step", "getPrice", "sendEmail"})


if __name__ == "__main__":
    unittest.main()
