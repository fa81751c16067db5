"""Uses each function of the installed wheel, from a folder that holds examples/."""

import json
import shutil
import unittest
from pathlib import Path

import babelci
from babelci import BabelError, audit, audit_chain, diff, envelope, guard, seal, verify


def read(name):
    return json.loads(Path(f"examples/{name}.json").read_text())


class Client(unittest.TestCase):
    def test_verify(self):
        self.assertTrue(Path(babelci.program()).is_absolute())
        clean = read("clean-handoff")
        self.assertEqual(verify(clean, expect=read("expect"))["verdict"], "PASS")
        self.assertEqual(verify(clean, require=["external truth"])["verdict"], "FAIL")
        lost = verify(read("corrupted-handoff"), expect=Path("examples/expect.json"))
        self.assertEqual(lost["verdict"], "FAIL")
        signed = verify(read("receipt-signed"), expect=read("receipt-signed.expect"),
                        receipt=read("receipt-signed.receipt"), require=["external truth"])
        self.assertEqual(signed["verdict"], "PASS")
        for name in ("-", "--help"):
            shutil.copy("examples/clean.json", f"examples/{name}")
            self.assertEqual(verify(name, cwd="examples")["verdict"], "PASS")

    def test_what_cannot_be_checked_raises(self):
        with self.assertRaises(BabelError) as raised:
            verify(b'{"a": 1,\n"a": 2}')
        self.assertEqual(raised.exception.report["line"], 2)
        for wrong in ("absent.json", None, {"a": float("nan")}, {"a": {1}}):
            self.assertRaises(BabelError, verify, wrong)
        self.assertRaises(BabelError, verify, {}, cwd="absent")

    def test_seal_and_diff_keep_every_number(self):
        clean = read("clean-handoff")
        edited = {**read("clean-handoff"), "retained_constraints": []}
        edited["objects"][0]["value"] = [1.0, 10**30]
        self.assertEqual(verify(edited)["verdict"], "FAIL")
        self.assertEqual(verify(seal(edited, declare_authority="planner"))["verdict"], "PASS")
        self.assertEqual(diff(clean, seal(edited))["verdict"], "REFUSE")
        self.assertEqual(diff("examples/clean-handoff.json", clean)["changes"], [])

    def test_audit_and_guard(self):
        self.assertEqual(audit("examples/sessions/rule-lost.jsonl")["verdict"], "REVIEW")
        [session] = audit([{"role": "user", "content": "Never push."}])["sessions"]
        self.assertEqual(session["prompts"], 1)
        summed = audit("examples/sessions/session-clean.jsonl", summary="Nothing happened.")
        self.assertEqual(summed["verdict"], "REVIEW")
        intent = "examples/guard/intent.json"
        self.assertEqual(guard("ls", intent=intent)["decision"], "ALLOW")
        write = {"tool": "Write", "input": {"file_path": ".babel/intent.json"}}
        self.assertEqual(guard(write, intent=intent)["decision"], "BLOCK")

    def test_envelopes(self):
        guess = (envelope().sender("a").recipient("b").chain("c").flag_risk().engineering()
                 .speculation("It may rain", 0.3, id="rain").affect(0, 0.1, -0.2)
                 .ground("Stay dry", "POLICY").with_trajectory("More clouds", "DEGRADING")
                 .payload("Take a coat."))
        fact = (envelope().sender("b").recipient("c").chain("c", 1)
                .verified("It rains", 0.9, id="rain").payload("Rain."))
        first = guess.build_and_validate()
        self.assertEqual((first["valid"], first["envelope"]["intent"]), (True, "FLAG_RISK"))
        [chain] = audit_chain([first["envelope"], fact.build()])
        self.assertEqual(chain["overall_poisoning_risk"], "HIGH")
        self.assertEqual([one.append("py.log")["meta"]["seq"] for one in (guess, fact)], [0, 1])
        self.assertEqual(audit_chain("py.log", chain="c")[0]["verdict"], "FAIL")
        self.assertRaisesRegex(BabelError, "M1", fact.speculate().append, "unwritten.log")
        self.assertFalse(Path("unwritten.log").exists())
        [pattern] = babelci.detect_patterns(guess.inform().board_facing().build())
        self.assertEqual(pattern["pattern"], "LOADED_INFORM")


if __name__ == "__main__":
    unittest.main()
