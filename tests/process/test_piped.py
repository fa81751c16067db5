"""Several documents on one standard input."""

import json
import unittest
from typing import Any

from harness import ROOT, ProjectTest


class Piped(ProjectTest):
    OLD, NEW, EXPECT = ((ROOT / f"examples/{name}.json").read_text() for name in
                        ("clean-handoff", "constraint-retired", "constraint-retired.expect"))

    def diff(self, stdin: str, *words: str, exit: int) -> Any:
        return json.loads(self.babelci("diff", "-", "-", "--json", *words, stdin=stdin,
                                       exit=exit).stdout)

    def test_one_after_another_or_in_a_list(self) -> None:
        files = json.loads(self.babelci("diff", self.write("old", self.OLD),
                                        self.write("new", self.NEW), "--json", exit=1).stdout)
        wanted = {**files, "old_source": None, "new_source": None}
        for stream in (self.OLD + self.NEW, self.OLD.strip() + self.NEW, f"[{self.OLD},{self.NEW}]",
                       f"\ufeff{self.OLD}\r\n\ufeff{self.NEW}"):
            self.assertEqual(self.diff(stream, exit=1), wanted)
        retired = self.diff(self.OLD + self.NEW + self.EXPECT, "--expect", "-", exit=0)
        self.assertEqual(retired["verdict"], "REVIEW")

    def test_brackets_and_quotes_in_a_string_end_nothing(self) -> None:
        odd = json.dumps({**json.loads(self.OLD), "handoff_id": '}}"\\"}{\\'})
        self.assertEqual(self.diff(odd + odd, exit=0)["changes"], [])

    def test_verify_takes_the_handoff_then_the_expectation_then_the_receipt(self) -> None:
        for case, code in (("signed", 0), ("forged", 1)):
            stream = "".join((ROOT / f"examples/receipt-{case}{part}.json").read_text()
                             for part in ("", ".expect", ".receipt"))
            self.babelci("verify", "--receipt", "-", "--expect", "-", "-", "--require",
                         "external truth", stdin=stream, exit=code)

    def test_a_wrong_stream_is_explained(self) -> None:
        for stream, says in [("", "fewer than 2"), (self.OLD, "fewer than 2"),
                             (self.OLD * 3, "more than 2"), (self.OLD * 2 + "x", "more than 2"),
                             (self.OLD.strip()[:-1] + self.NEW, "OLD on standard input:"),
                             (self.OLD + '{\n"a": 1,}', "NEW on standard input:2:")]:
            self.assertIn(says, self.diff(stream, exit=2)["error"])


if __name__ == "__main__":
    unittest.main()
