"""The generated wrappers on the real SDKs: streams, live checks and types."""

import json
import unittest

from otlp import box_map
from real_sdks import OUTSIDE, SdkTest

COUNT = {"type": "integer", "minimum": 0}
READER = {"type": "object", "required": ["email"],
          "properties": {"email": {"type": "string", "pattern": "@"}}}
# What the caller of a whole, a failing and an abandoned stream sees, and what babelci finds.
SEEN = [[1, 2], "the stream broke", [1]]
FOUND = [(None, 0), ("feed", 1), (None, 1)]


class Wrappers(SdkTest):
    def setUp(self):
        super().setUp()
        self.write(".babel/boxes.json", box_map(
            {"id": "feed", "contract": {"out": {"type": "array", "items": COUNT, "minItems": 2}}},
            {"id": "shelf", "attributes": {"kind": "shelf"}, "contract": {"out": COUNT}},
            {"id": "greet", "personal": ["/in/email"],
             "contract": {"in": READER, "out": {"type": "string"}}}))
        self.babelci("box", "gen", "js", "--out", "boxes.mjs")
        self.babelci("box", "gen", "py", "--out", "boxes.py")

    def check(self, told, trace, more_runs=()):
        broken, refused, greeted = told.pop("live")
        self.assertRegex(broken, "^shelf broke its contract: out must .*0")
        self.assertRegex(refused, "^greet was given bad input: in/email must ")
        self.assertEqual(greeted, "Dear reader@example.com")
        self.assertEqual(told, {kind: SEEN for kind in told})
        runs = self.blamed_runs(trace)
        streams = [run for run in runs[:-3] if run["crossings"] > 1]
        self.assertEqual([(run["box"], run["unchecked"]) for run in streams],
                         FOUND * len(told) + list(more_runs))
        self.assertEqual([(run["outcome"], run["checked"]) for run in runs[-3:]],
                         [("box", 1), ("outside", 1), ("held", 2)])
        self.assertNotRegex((self.folder / trace).read_text(), "nobody|reader@")

    def test_javascript(self):
        told = json.loads(self.node("streams.mjs"))
        self.assertEqual(told.pop("node stream"), ["12", "the stream broke"])
        self.check(told, "trace.jsonl")

    def test_python(self):
        self.check(json.loads(self.python("streams.py")), "trace.json")

    def test_javascript_records_no_query_builder_and_no_part_of_a_secret(self):
        self.write("odd.mjs", """import { box } from "./boxes.mjs";
            await box("shelf", () => ({ then: (give) => give(1) }))();
            const refuse = box("greet", ({ email }) => { throw new Error(`no ${email[1]}`); });
            try { refuse({ email: ["anna", "anna@hidden.example"] }); } catch {}""")
        self.node("odd.mjs")
        built = self.blamed_runs("trace.jsonl")[0]
        self.assertEqual((built["outcome"], built["unchecked"]), ("held", 1))
        self.assertNotIn("hidden", (self.folder / "trace.jsonl").read_text())

    def test_javascript_leaves_out_the_options_that_a_framework_adds(self):
        self.write("tool.mjs", """import { box } from "./boxes.mjs";
            const execute = box("greet", ({ email }) => `Dear ${email}`);
            execute({ email: "reader@example.com" }, { toolCallId: "1" });
            execute({}, { toolCallId: "2" });""")
        self.node("tool.mjs")
        self.assertEqual([run["outcome"] for run in self.blamed_runs("trace.jsonl")],
                         ["held", "outside"])

    def test_python_names_the_one_parameter_that_a_contract_names(self):
        self.write("tool.py", "import tracing\nfrom boxes import box\n"
                              "greet = box('greet')(lambda email: 'Dear')\n"
                              "greet('a@example.com'), greet({'email': 'a@example.com'}), greet(7)")
        self.python("tool.py")
        self.assertEqual([run["outcome"] for run in self.blamed_runs("trace.json")],
                         ["held", "held", "outside"])

    def test_python_wraps_what_another_decorator_has_wrapped(self):
        self.python("decorated.py")
        self.assertEqual([(run["box"], run["checked"]) for run in self.blamed_runs("trace.json")],
                         [(None, 1), ("shelf", 1)])

    def test_typescript_knows_each_box(self):
        self.write("use.mts", """import { box } from "./boxes.mjs";
            box("greet", async (reader) => reader.email.toUpperCase());
            box("feed", async function* () { yield 1; });
            box("shelf", (a: string, b: string) => a.length + b.length);
            // @ts-expect-error
            box("greet", (reader) => reader.email.length);
            // @ts-expect-error
            box("greet", (reader: number) => String(reader));
            // @ts-expect-error
            box("gret", () => "");""")
        options = "--noEmit --strict --target es2022 --module node16 --typeRoots none".split()
        self.run_program("node", OUTSIDE / "node_modules/typescript/bin/tsc", *options, "use.mts")


if __name__ == "__main__":
    unittest.main()
