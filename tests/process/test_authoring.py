"""Writing under stress, and what reaches terminals, pipes and CI."""

import json
import os
import pty
import resource
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree

from harness import ROOT, ProjectTest

HOSTILE = "a\x1b[2J\n::warning::b ##[error]c </testcase> & | [d](e) \u202e 100%"


class Writing(ProjectTest):
    def setUp(self):
        super().setUp()
        self.babelci("init")
        self.babelci("add", "must", "Keep it.", "--id", "C1")

    def snapshot(self):
        return {path: path.read_bytes() for path in (self.folder / ".babel").rglob("*")
                if path.is_file()}

    def test_concurrent_writers_lose_nothing(self):
        writers = [self.start("add", "must", f"Rule {n}.") for n in range(20)]
        writers += [self.start("next") for _ in range(3)] + [self.start("pin") for _ in range(3)]
        for writer in writers:
            _, complaint = writer.communicate()
            self.assertEqual(writer.returncode, 0, complaint)
        handoff = self.read_json(".babel/handoff.json")
        self.assertEqual(len(handoff["retained_constraints"]), 21)
        self.assertEqual(handoff["checkpoint"]["checkpoint_id"], "cp-4")
        self.babelci("verify")

    def test_a_refused_edit_changes_nothing(self):
        self.write("a.txt", "a")
        before = self.snapshot()
        for words, code in [(["drop", "C1"], 1), (["add", "must", "Other.", "--id", "C1"], 1),
                            (["add", "must", "x" * 4097], 2), (["add", "must", " "], 2),
                            (["add", "must", os.fsdecode(b"caf\xe9")], 2),
                            (["add", "fact", "k", "[" * 255 + "]" * 255], 2),
                            (["add", "file", "a.txt", "absent"], 2),
                            (["add", "file", "/dev/zero"], 2),
                            (["resolve", "U9", "Yes."], 1), (["pin", "C1", "C9"], 2),
                            (["next", "--to", "x" * 257], 2), (["init", "--task", "other"], 1)]:
            self.assertIn("babelci: ", self.babelci(*words, exit=code).stderr)
            self.assertEqual(self.snapshot(), before, words)

    def test_a_failed_write_leaves_both_files_whole(self):
        self.babelci("add", "should", "y" * 4000)
        self.babelci("pin")
        before = self.snapshot()

        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        for words in (["retire", "C1", "--reason", "r"],
                      ["seal", ".babel/handoff.json", "--in-place"]):
            self.assertIn("cannot write",
                          self.babelci(*words, exit=2, preexec_fn=small_disk).stderr)
            self.assertEqual(self.snapshot(), before)

    def test_texts_that_look_like_syntax_are_kept(self):
        texts = ["[a,b]", "--force is banned", "-1", "a=b", '"quoted"', "+x", "%x%", "/x", "[[x]]"]
        for text in texts:
            self.babelci("add", "decision", text, "--why", text)
        self.babelci("add", "decision", "--why=--help", "--", "--help")
        decisions = self.read_json(".babel/handoff.json")["decisions"]
        self.assertEqual([(d["choice"], d["rationale"]) for d in decisions],
                         [(text, text) for text in [*texts, "--help"]])

    def test_the_owners_comments_survive(self):
        self.write(".babel/expect.json",
                   {"_why": "x", "required_constraints": [{"constraint_id": "C1", "$note": "y"}]})
        self.babelci("pin")
        expectation = self.read_json(".babel/expect.json")
        pin = expectation["required_constraints"][0]
        self.assertEqual((expectation["_why"], pin["$note"], pin["statement"]),
                         ("x", "y", "Keep it."))


class Output(ProjectTest):
    def hostile_commands(self):
        self.run_program("git", "init", "-q")
        self.babelci("init", "--task", HOSTILE, "--agent", HOSTILE)
        self.babelci("add", "must", HOSTILE, "--id", HOSTILE)
        self.babelci("pin")
        self.run_program("sh", "-c", "cp .babel/handoff.json old; git add -A; git commit -qm one")
        handoff = self.read_json("old")
        handoff["retained_constraints"][0]["statement"] += HOSTILE
        self.write(".babel/handoff.json", handoff)
        return [["verify"], ["diff", "old", ".babel/handoff.json"], ["check"]]

    def test_text_stays_text_in_every_format(self):
        checks = self.hostile_commands()
        formats = ["text", "github", "markdown", "junit"]
        for words in [[*check, "--format", name] for check in checks for name in formats] + [
                ["brief"], ["log"], ["explain"]]:
            printed = self.babelci(*words, exit=1).stdout
            self.assertNotRegex(printed, r"[\x1b\u202e]|(?m:^\s*::warning::b)|##\[", words)
            if "markdown" in words:
                self.assertNotRegex(printed, r"</testcase>|[^\\]\[d\]")
            if "junit" in words:
                self.assertTrue(ElementTree.fromstring(printed).findall(".//failure"))

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs a device that is always full")
    def test_a_closed_pipe_keeps_the_verdict_and_a_full_disk_does_not_pass(self):
        reader, writer = os.pipe()
        os.close(reader)
        examples = ROOT / "examples"
        with open(writer, "w") as closed, open("/dev/full", "w") as full:
            for name, output, code in [("summary-drift", closed, 1), ("clean", closed, 0),
                                       ("clean", full, 2)]:
                child = self.start("verify", examples / f"{name}.json", stdout=output)
                child.communicate()
                self.assertEqual(child.returncode, code)

    def test_colour_only_on_a_terminal_or_by_request(self):
        def coloured(terminal, **variables):
            ours, theirs = pty.openpty() if terminal else os.pipe()
            subprocess.run([self.binary, "verify", ROOT / "examples/clean.json"], stdout=theirs,
                           env={**self.env, **variables}, check=True)
            os.close(theirs)
            with open(ours, "rb", buffering=0) as output:
                return b"\x1b[" in output.read(4096)

        self.assertEqual([coloured(True), coloured(False), coloured(False, BABELCI_FORCE_COLOR="1"),
                          coloured(True, BABELCI_FORCE_COLOR="1", NO_COLOR="1")],
                         [True, False, True, False])

    def test_lines_come_out_in_order_past_bad_ones(self):
        good, bad = (json.dumps(json.loads((ROOT / f"examples/{name}.json").read_text()))
                     for name in ("clean", "summary-drift"))
        kinds = [(good, "PASS"), (bad, "FAIL"), (good[:99], "ERROR")]
        lines = [kinds[n % 7 % 3] for n in range(1200)]
        self.write("archive", "\r\n".join(text for text, _ in lines) + "\n\n")
        done = self.babelci("verify", "--lines", "archive", "--json", exit=2)
        results = map(json.loads, done.stdout.splitlines())
        self.assertEqual([(r["line"], r["verdict"]) for r in results],
                         [(n + 1, verdict) for n, (_, verdict) in enumerate(lines)])
        self.assertIn("archive:3:", done.stderr)

    def test_status_has_fields_beside_its_sentences(self):
        self.babelci("init")
        self.babelci("add", "must", "Keep the logs.", "--block-command", "dropdb")
        self.babelci("hook", "install", "claude")
        status = json.loads(self.babelci("status", "--json").stdout)
        self.assertIn("1 MUST (0 pinned)", status["handoff"][1])
        self.assertEqual(status["verdict"], "PASS")
        handoff, guard = status["fields"]["handoff"], status["fields"]["guard"]
        self.assertEqual((handoff["musts"], handoff["pinned_musts"], handoff["failed_layers"]),
                         (1, 0, []))
        self.assertEqual(guard["authorization"], "missing")
        self.assertEqual(status["fields"]["hooks"], [{"host": "claude", "working": True}])
        self.assertIsNone(status["fields"]["boxes"])

    def test_status_mentions_only_what_the_project_uses(self):
        def parts():
            return [line.split()[0] for line in self.babelci("status").stdout.splitlines()
                    if not line.startswith(" ")]

        self.write(".babel/boxes.json", '{"babel_boxes": "0.1", "boxes": [{"id": "top"}]}')
        self.assertEqual(parts(), ["boxes"])
        self.babelci("init")
        self.assertEqual(parts(), ["handoff", "boxes", "next"])
        self.babelci("pin", "--name", "ok", "--run", "true")
        self.babelci("guard", "init")
        self.babelci("hook", "install", "codex")
        self.assertEqual(parts(), ["handoff", "truth", "guard", "hooks", "boxes", "next"])
        self.babelci("guard", "authorize")
        self.assertIn("is authorized: 6 packs,", self.babelci("status").stdout)


if __name__ == "__main__":
    unittest.main()
